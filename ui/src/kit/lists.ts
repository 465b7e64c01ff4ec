// Arrays are never changed in place: undo keeps the old ones.

export function moved<T>(list: T[], from: number, to: number): T[] {
  return list.toSpliced(from, 1).toSpliced(to, 0, ...list.slice(from, from + 1));
}

export function patched<T>(list: T[], index: number, changes: Partial<T>): T[] {
  return list.map((entry, at) => (at === index ? { ...entry, ...changes } : entry));
}

/** For lists whose entries have no identity but their position. */
export function numbered<T>(list: T[]): { entry: T; index: number }[] {
  return list.map((entry, index) => ({ entry, index }));
}

export function splitList(text: string): string[] {
  return text
    .split(/[,，]/)
    .map((entry) => entry.trim())
    .filter(Boolean);
}
