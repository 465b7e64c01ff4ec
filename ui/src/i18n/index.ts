// English text is its own key. A test checks that zh.json has every key, from here and from Rust.
import type { Language, Phrase } from "../host/bindings";
import zh from "./zh.json";

let language: Language = "en";
let numbers: Intl.NumberFormat;

export function setLanguage(chosen: Language | null) {
  language = chosen ?? (navigator.language.startsWith("zh") ? "zh" : "en");
  document.documentElement.lang = locale();
  numbers = new Intl.NumberFormat(locale());
}

export function locale(): string {
  return language === "zh" ? "zh-CN" : "en";
}

export function t(pattern: string, values: Record<string, string | number> = {}): string {
  const text = (language === "zh" && (zh as Record<string, string>)[pattern]) || pattern;
  return text.replace(/\{(\w+)\}/g, (whole, name) => {
    const value = values[name] ?? whole;
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

export function plural(count: number, one: string, other: string): string {
  return t(count === 1 ? one : other, { count });
}

/** A sentence from the host. */
export function say({ pattern, values, cause }: Phrase): string {
  const text = t(pattern, Object.fromEntries(values));
  return cause ? t("{text}: {cause}", { text, cause: say(cause) }) : text;
}

export function ago(seconds: number, now: number): string {
  const elapsed = now / 1000 - seconds;
  if (elapsed < 60) return t("just now");
  if (elapsed >= 86_400) return dateTime(seconds);
  const format = new Intl.RelativeTimeFormat(locale(), { style: "short" });
  return elapsed < 3600
    ? format.format(-Math.floor(elapsed / 60), "minute")
    : format.format(-Math.floor(elapsed / 3600), "hour");
}

export function dateTime(seconds: number): string {
  return new Date(seconds * 1000).toLocaleString(locale(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

export function bytes(size: number): string {
  if (size < 1024) return plural(size, "{count} byte", "{count} bytes");
  return size < 1024 ** 2
    ? `${(size / 1024).toFixed(1)} KB`
    : `${(size / 1024 ** 2).toFixed(1)} MB`;
}
