// Loaded into the release binary with LD_PRELOAD, so that WebKitWebDriver can
// drive its window. WebKit accepts automation only as a web view is created,
// so this replaces the constructor that Wails calls.
//
// It also plays the desktop. Each line on file descriptor 3 is an order:
// "dark 1", "dark 0", "size <width> <height>", "pick <path>" or "close".
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <webkit2/webkit2.h>

enum { ORDERS_FD = 3 };

static GtkWidget *view;

// The app's children, WebKit's and the engine alike, get none of this.
__attribute__((constructor)) static void keep_to_this_process(void) {
	unsetenv("LD_PRELOAD");
	fcntl(ORDERS_FD, F_SETFD, FD_CLOEXEC);
	setlinebuf(stdout);
}

static GtkFileChooser *open_picker(void) {
	g_autoptr(GList) windows = gtk_window_list_toplevels();
	for (GList *each = windows; each != NULL; each = each->next) {
		if (GTK_IS_FILE_CHOOSER(each->data) && gtk_widget_get_mapped(each->data)) return each->data;
	}
	return NULL;
}

// A picker loads folders in the background, so this repeats until it has taken the path.
static gboolean pick(gpointer path) {
	GtkFileChooser *picker = open_picker();
	if (picker == NULL) return G_SOURCE_CONTINUE;

	g_autofree gchar *chosen = gtk_file_chooser_get_filename(picker);
	g_autofree gchar *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
	if (g_strcmp0(chosen, path) == 0) {
		gtk_dialog_response(GTK_DIALOG(picker), GTK_RESPONSE_ACCEPT);
		puts("picked");
		return G_SOURCE_REMOVE;
	}
	switch (gtk_file_chooser_get_action(picker)) {
	case GTK_FILE_CHOOSER_ACTION_OPEN:
		gtk_file_chooser_set_filename(picker, path);
		break;
	case GTK_FILE_CHOOSER_ACTION_SAVE:
		gtk_file_chooser_set_current_folder(picker, folder);
		gtk_file_chooser_set_current_name(picker, name);
		break;
	default:
		gtk_file_chooser_set_current_folder(picker, path);
	}
	return G_SOURCE_CONTINUE;
}

static gboolean obey(GIOChannel *orders, GIOCondition condition, gpointer data) {
	g_autofree gchar *line = NULL;
	if (g_io_channel_read_line(orders, &line, NULL, NULL, NULL) != G_IO_STATUS_NORMAL) return G_SOURCE_REMOVE;

	GtkWindow *window = GTK_WINDOW(gtk_widget_get_toplevel(view));
	int a, b;
	if (sscanf(line, "dark %d", &a) == 1) {
		g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", a, NULL);
	} else if (sscanf(line, "size %d %d", &a, &b) == 2) {
		gtk_window_resize(window, a, b);
	} else if (g_str_has_prefix(line, "pick ")) {
		g_timeout_add_full(G_PRIORITY_LOW, 250, pick, g_strdup(g_strchomp(line) + strlen("pick ")), g_free);
	} else if (g_str_has_prefix(line, "close")) {
		gtk_window_close(window);
	}
	return G_SOURCE_CONTINUE;
}

static GtkWidget *give_view(WebKitAutomationSession *session, gpointer data) { return view; }

static void automation_started(WebKitWebContext *context, WebKitAutomationSession *session, gpointer data) {
	WebKitApplicationInfo *info = webkit_application_info_new();
	webkit_automation_session_set_application_info(session, info);
	webkit_application_info_unref(info);
	g_signal_connect(session, "create-web-view", G_CALLBACK(give_view), NULL);
}

GtkWidget *webkit_web_view_new_with_user_content_manager(WebKitUserContentManager *manager) {
	WebKitWebContext *context = webkit_web_context_get_default();
	webkit_web_context_set_automation_allowed(context, TRUE);
	g_signal_connect(context, "automation-started", G_CALLBACK(automation_started), NULL);

	// A script that must run before the page's own, such as a stopwatch.
	const char *script = getenv("AUTOMATION_SCRIPT");
	if (script != NULL) {
		webkit_user_content_manager_add_script(manager, webkit_user_script_new(script,
			WEBKIT_USER_CONTENT_INJECT_TOP_FRAME, WEBKIT_USER_SCRIPT_INJECT_AT_DOCUMENT_START, NULL, NULL));
	}
	g_io_add_watch(g_io_channel_unix_new(ORDERS_FD), G_IO_IN | G_IO_HUP, obey, NULL);

	view = g_object_new(WEBKIT_TYPE_WEB_VIEW, "user-content-manager", manager, "is-controlled-by-automation", TRUE, NULL);
	webkit_settings_set_enable_write_console_messages_to_stdout(webkit_web_view_get_settings(WEBKIT_WEB_VIEW(view)), TRUE);
	return view;
}
