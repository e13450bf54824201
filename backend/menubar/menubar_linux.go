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
*/
import "C"

// PreferDark asks GTK for its theme's dark variant, or goes back to the system's choice.
func PreferDark(dark bool) {
	if dark {
		C.prefer_dark(1)
	} else {
		C.prefer_dark(0)
	}
}
