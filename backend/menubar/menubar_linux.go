//go:build cgo

package menubar

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

static gboolean apply(gpointer dark) {
	const char *name = "gtk-application-prefer-dark-theme";
	if (dark) g_object_set(gtk_settings_get_default(), name, TRUE, NULL);
	else gtk_settings_reset_property(gtk_settings_get_default(), name);
	return G_SOURCE_REMOVE;
}

static void prefer_dark(int dark) { g_idle_add(apply, GINT_TO_POINTER(dark)); }

static void relabel_within(GtkWidget *widget, gpointer cursor) {
	char ***next = cursor;
	if (GTK_IS_MENU_ITEM(widget) && **next) {
		GtkMenuItem *item = GTK_MENU_ITEM(widget);
		const char *label = *(*next)++;
		if (*label) gtk_menu_item_set_label(item, label);
		widget = gtk_menu_item_get_submenu(item);
	}
	if (GTK_IS_BOX(widget) || GTK_IS_MENU_SHELL(widget)) gtk_container_foreach(GTK_CONTAINER(widget), relabel_within, cursor);
}

static gboolean apply_labels(gpointer lines) {
	g_auto(GStrv) labels = g_strsplit(lines, "\n", -1);
	g_autoptr(GList) windows = gtk_window_list_toplevels();
	for (GList *each = windows; each; each = each->next) {
		// A menu that stands alone in its window, as a context menu does, is not the bar's.
		GtkWidget *content = gtk_bin_get_child(each->data);
		char **next = labels;
		if (GTK_IS_BOX(content)) relabel_within(content, &next);
	}
	return G_SOURCE_REMOVE;
}

static void relabel(char *lines) { g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, apply_labels, lines, free); }
*/
import "C"

import "strings"

// Relabel renames the menus and their items, in order: each menu, then its items. A separator's label is "".
func Relabel(labels []string) { C.relabel(C.CString(strings.Join(labels, "\n"))) }

// PreferDark asks GTK for its theme's dark variant, or goes back to the system's choice.
func PreferDark(dark bool) {
	if dark {
		C.prefer_dark(1)
	} else {
		C.prefer_dark(0)
	}
}
