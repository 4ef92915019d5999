import assert from "node:assert/strict";
import test from "node:test";

/**
 * A test for each row, which holds a function's arguments and then what it must give.
 * @param {Function} subject
 * @param {unknown[][]} rows
 */
export function table(subject, rows) {
  for (const row of rows) {
    const given = row.slice(0, -1);
    test(`${subject.name} ${JSON.stringify(given).slice(0, 120)}`, () => {
      assert.deepEqual(subject(...given), row[row.length - 1]);
    });
  }
}
