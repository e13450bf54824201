//go:build linux && webkit2_41

package view

/*
#cgo pkg-config: webkit2gtk-4.1
#include <webkit2/webkit2.h>

// No proxy speaks this scheme, so a connection fails before anything is dialled.
static gboolean setDeadProxy(gpointer unused) {
	WebKitNetworkProxySettings *proxy = webkit_network_proxy_settings_new("offline://0.0.0.0", NULL);
	webkit_website_data_manager_set_network_proxy_settings(
		webkit_web_context_get_website_data_manager(webkit_web_context_get_default()),
		WEBKIT_NETWORK_PROXY_MODE_CUSTOM, proxy);
	webkit_network_proxy_settings_free(proxy);
	return G_SOURCE_REMOVE;
}

static void takeOffline(void) { g_idle_add(setDeadProxy, NULL); }
*/
import "C"

// takeOffline cuts the whole web view off the network, which the app's own page
// never uses. WebKit obeys <link rel="preconnect"> whatever the policy says.
func takeOffline() { C.takeOffline() }
