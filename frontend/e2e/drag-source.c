// A small window from which the path in its one argument can be dragged, as from a file manager.
#include <gtk/gtk.h>

static void give(GtkWidget *widget, GdkDragContext *context, GtkSelectionData *data, guint info, guint time, gpointer uri) {
	gtk_selection_data_set_uris(data, (gchar *[]){uri, NULL});
}

int main(int argc, char **argv) {
	gtk_init(&argc, &argv);
	GtkWidget *window = gtk_window_new(GTK_WINDOW_POPUP), *handle = gtk_button_new();
	gtk_window_set_default_size(GTK_WINDOW(window), 80, 80);
	gtk_container_add(GTK_CONTAINER(window), handle);
	gtk_drag_source_set(handle, GDK_BUTTON1_MASK, NULL, 0, GDK_ACTION_COPY);
	gtk_drag_source_add_uri_targets(handle);
	g_signal_connect(handle, "drag-data-get", G_CALLBACK(give), g_filename_to_uri(argv[1], NULL, NULL));
	g_signal_connect(handle, "drag-end", gtk_main_quit, NULL);
	gtk_widget_show_all(window);
	gdk_display_sync(gdk_display_get_default());
	g_print("ready\n");
	gtk_main();
}
