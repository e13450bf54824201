export const keysPage = "https://platform.claude.com/settings/keys";
export const billingPage = "https://platform.claude.com/settings/billing";
