import { expect, test } from "vitest";
import zh from "../../ui/src/i18n/zh.json";
import { phrases } from "../support/phrases.js";

const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

test("every sentence has a Chinese translation, and every translation a sentence", () => {
  const english = phrases();
  expect(english.filter((text) => !(text in zh))).toEqual([]);
  expect(Object.keys(zh).filter((text) => !english.includes(text))).toEqual([]);
});

test("a translation has the placeholders of its sentence", () => {
  const differing = Object.entries(zh).filter(
    ([text, translated]) => String(placeholders(text)) !== String(placeholders(translated)),
  );
  expect(differing).toEqual([]);
});
