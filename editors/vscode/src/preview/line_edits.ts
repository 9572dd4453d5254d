// Turns one listing into the next.
import type { LineEdit } from "../protocol";

export function applyLineEdits(text: string, edits: readonly LineEdit[]): string {
  let offset = 0;
  let line = 0;
  const advanceTo = (wanted: number): void => {
    for (; line < wanted; line++) {
      offset = text.indexOf("\n", offset) + 1;
    }
  };

  let result = "";
  for (const edit of edits) {
    const keptFrom = offset;
    advanceTo(edit.line);
    result += text.slice(keptFrom, offset) + edit.text;
    advanceTo(edit.line + edit.count);
  }
  return result + text.slice(offset);
}
