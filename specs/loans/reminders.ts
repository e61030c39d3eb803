// `flowsim generate` writes these types out, for an editor to find.
import {
  Document,
  IDerivation,
  SourceRemind,
  SourceTrack,
} from "flow/library/reminders.ts";

type Loan = { reader: string; book: string };

export class Derivation extends IDerivation {
  // The open loans, by number. Only what `startCommit` saves survives a restart.
  private loans: Record<string, Loan>;
  // What this transaction changed, as a merge patch: null removes a loan.
  private changed: Record<string, Loan | null> = {};

  constructor(open: { state: unknown }) {
    super(open);
    this.loans = open.state as Record<string, Loan>;
  }

  track({ doc }: { doc: SourceTrack }): Document[] {
    if (doc.event === "lent") {
      const loan = { reader: doc.reader, book: doc.book ?? "a book" };
      this.loans[doc.loan] = loan;
      this.changed[doc.loan] = loan;
    } else if (this.loans[doc.loan]?.reader === doc.reader) {
      // Another reader's loan may be on another shard, so only its own reader can end it.
      delete this.loans[doc.loan];
      this.changed[doc.loan] = null;
    }
    return [];
  }

  remind({ doc }: { doc: SourceRemind }): Document[] {
    const loan = this.loans[doc.loan];
    if (loan?.reader !== doc.reader) return [];
    const out = Object.values(this.loans).filter((other) =>
      other.reader === loan.reader
    );
    return [{
      loan: doc.loan,
      ...loan,
      books_out: out.length,
      sent_at: new Date().toISOString(),
    }];
  }

  override startCommit() {
    const updated = this.changed;
    this.changed = {};
    return { state: { updated, mergePatch: true } };
  }

  // Flow runs every test on one instance, and calls this in between.
  override reset(): Promise<void> {
    this.loans = {};
    this.changed = {};
    return Promise.resolve();
  }
}
