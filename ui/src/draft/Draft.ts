// An item being edited: its autosave, and an undo history that covers structure as well as text.
import { createStore } from "zustand";
import type { Failure, Item, ItemDetail } from "../host/bindings";

export type Save = (base: number, item: Item) => Promise<number>;

export type DraftState = {
  item: Item;
  /** What the workspace has. It differs from `item` until a save is on disk. */
  saved: Item;
  failure: Failure | null;
  /** What the preview tries. */
  values: Record<string, string>;
  uri: string;
};

const PAUSE_MS = 300;
/** Typing without a pause is saved this often all the same. */
const LONGEST_WAIT_MS = 2000;
const RETRY_MS = 3000;
const UNDO_GROUP_MS = 1000;
const UNDO_STEPS = 200;

export class Draft {
  /** An input method is mid-word: what it shows is not yet text, and is not saved. */
  static composing = false;

  readonly store;
  private base: number;
  private past: Item[] = [];
  private future: Item[] = [];
  private lastEdit = { group: "", at: 0 };
  private timer?: ReturnType<typeof setTimeout>;
  private dirtySince = 0;
  private saving: Promise<void> = Promise.resolve();
  private newest: ItemDetail;

  constructor(
    readonly id: string,
    detail: ItemDetail,
    private readonly save: Save,
  ) {
    const { item } = detail;
    this.store = createStore<DraftState>(() => ({
      item,
      saved: item,
      failure: null,
      values: {},
      uri: "",
    }));
    this.base = detail.draft.id;
    this.newest = detail;
  }

  get item(): Item {
    return this.store.getState().item;
  }

  get dirty(): boolean {
    return this.item !== this.store.getState().saved;
  }

  /** Edits of one `group` in quick succession are one step to undo. */
  update(change: (item: Item) => Item, group = "") {
    const [item, now] = [change(this.item), Date.now()];
    const continues =
      group &&
      group === this.lastEdit.group &&
      (Draft.composing || now - this.lastEdit.at < UNDO_GROUP_MS);
    if (!continues) this.remember();
    this.lastEdit = { group, at: now };
    this.show(item);
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /**
   * Takes in the stored state. With unsaved edits it waits: their save names the revision that
   * they began from, so the workspace keeps both versions and marks the clash.
   */
  receive(detail: ItemDetail) {
    if (detail.draft.id > this.newest.draft.id) this.newest = detail;
    if (this.newest.draft.id > this.base) this.takeNewest();
  }

  /** As `receive`, from a file that has replaced the workspace, whose revision may be older. */
  receiveReplacement(detail: ItemDetail) {
    this.newest = detail;
    if (detail.draft.id !== this.base) this.takeNewest();
  }

  /** Resolves once everything typed so far is on disk, and rejects if it cannot be. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    const saveNow = () => this.saveNow();
    this.saving = this.saving.then(saveNow, saveNow);
    return this.saving;
  }

  private takeNewest() {
    if (this.dirty) return;
    this.remember();
    this.base = this.newest.draft.id;
    this.store.setState({ item: this.newest.item, saved: this.newest.item });
  }

  private async saveNow() {
    if (!this.dirty) return this.store.setState({ failure: null });
    const { item } = this;
    this.dirtySince = 0;
    try {
      this.base = await this.save(this.base, item);
    } catch (failure) {
      this.store.setState({ failure: failure as Failure });
      this.saveIn(RETRY_MS);
      throw failure;
    }
    this.store.setState({ saved: item, failure: null });
    this.receive(this.newest);
  }

  private saveIn(delay: number) {
    clearTimeout(this.timer);
    // A failure is shown from the store, and tried again.
    this.timer = setTimeout(
      () => (Draft.composing ? this.saveIn(PAUSE_MS) : this.flush().catch(() => {})),
      delay,
    );
  }

  private show(item: Item) {
    this.store.setState({ item });
    this.dirtySince ||= Date.now();
    this.saveIn(Math.min(PAUSE_MS, this.dirtySince + LONGEST_WAIT_MS - Date.now()));
  }

  private remember() {
    this.past = [...this.past.slice(1 - UNDO_STEPS), this.item];
    this.future = [];
    this.lastEdit.group = "";
  }

  private travel(from: Item[], to: Item[]) {
    const item = from.pop();
    if (!item) return;
    to.push(this.item);
    this.lastEdit.group = "";
    this.show(item);
  }
}
