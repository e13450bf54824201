import i18next, { type BackendModule, type ResourceKey } from "i18next";
import { initReactI18next } from "react-i18next";

export * from "./errors";
export * from "./format";

export const languages = ["en", "zh"] as const;
export type Language = (typeof languages)[number];

// English ships with the first screen; other languages load when chosen.
const english = import.meta.glob<ResourceKey>("../*/locales/en.json", { eager: true, import: "default" });
const translations = import.meta.glob<ResourceKey>(["../*/locales/*.json", "!**/en.json"], { import: "default" });

const namespaces = Object.fromEntries(Object.entries(english).map(([path, text]) => [path.split("/")[1], text]));

const lazyTranslations: BackendModule = {
  type: "backend",
  init() {},
  read(language, namespace, done) {
    const load = translations[`../${namespace}/locales/${language}.json`];
    if (!load) return done(null, {});
    load().then(
      (text) => done(null, text),
      (error: Error) => done(error, null),
    );
  },
};

i18next.on("languageChanged", (language) => {
  document.documentElement.lang = language;
});

void i18next
  .use(lazyTranslations)
  .use(initReactI18next)
  .init({
    lng: "en",
    fallbackLng: "en",
    ns: Object.keys(namespaces),
    defaultNS: "ui",
    resources: { en: namespaces },
    partialBundledLanguages: true,
    initAsync: false,
    interpolation: { escapeValue: false },
    react: { useSuspense: false },
  });

/** Switches to a language. Anything we do not have, such as "system", follows the computer's. */
export async function setLanguage(choice: string): Promise<void> {
  const spoken = [choice, ...navigator.languages].map((tag) => tag.split("-")[0]);
  const language = spoken.find((tag) => languages.some((known) => known === tag)) ?? "en";
  if (language !== i18next.language) await i18next.changeLanguage(language);
}
