import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Draft } from "./Draft";

const detail = (id, title) => ({ draft: { id }, item: { title } });
const retitle = (title) => (item) => ({ ...item, title });

function open(save = async (base) => base + 1) {
  const spy = vi.fn(save);
  return { draft: new Draft("id", detail(1, "start"), spy), save: spy };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("typing without a pause is saved all the same, each save naming the last", async () => {
  const { draft, save } = open();
  for (let key = 0; key < 45; key++) {
    draft.update(retitle(`${key}`), "title");
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(save.mock.calls.map(([base]) => base)).toEqual([1, 2]);
  await draft.flush();
  expect(save).toHaveBeenLastCalledWith(3, { title: "44" });
  expect(draft.dirty).toBe(false);
});

test("a failed save keeps the text and is tried again", async () => {
  const { draft, save } = open();
  save.mockRejectedValueOnce("disk full");
  draft.update(retitle("mine"));
  await expect(draft.flush()).rejects.toBe("disk full");
  expect([draft.item.title, draft.dirty]).toEqual(["mine", true]);
  await vi.advanceTimersByTimeAsync(5000);
  expect([draft.dirty, draft.store.getState().failure]).toEqual([false, null]);
});

test("an edit made during a save is not taken for saved", async () => {
  const { draft } = open((base) => new Promise((done) => setTimeout(done, 50, base + 1)));
  draft.update(retitle("first"));
  draft.flush();
  await vi.advanceTimersByTimeAsync(10);
  draft.update(retitle("second"));
  await vi.advanceTimersByTimeAsync(60);
  expect(draft.dirty).toBe(true);
});

test("a replaced file's older revision is taken in, but never over unsaved text", async () => {
  const { draft, save } = open();
  draft.receive(detail(9, "newer"));
  draft.receiveReplacement(detail(5, "restored"));
  expect(draft.item.title).toBe("restored");
  draft.update(retitle("mine"));
  draft.receiveReplacement(detail(2, "restored again"));
  await draft.flush();
  expect(save).toHaveBeenCalledWith(5, { title: "mine" });
});

test("another writer's revision is taken in only when nothing is unsaved", async () => {
  const { draft, save } = open(async () => 4);
  draft.receive(detail(2, "theirs"));
  expect(draft.item.title).toBe("theirs");
  draft.update(retitle("mine"));
  draft.receive(detail(3, "theirs again"));
  await draft.flush();
  expect(save).toHaveBeenCalledWith(2, { title: "mine" });
  expect(draft.item.title).toBe("mine");
});
