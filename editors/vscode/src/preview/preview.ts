// The listing of one shader, kept in step with its edits and with the cursor.
import * as vscode from "vscode";
import { coalesce } from "../coalesce";
import { derivedUri, editorsShowing } from "../documents";
import { spirvRequest } from "../protocol";
import type { Listing, ListingOptions } from "../protocol";
import type { Server } from "../server";
import { applyLineEdits } from "./line_edits";
import type { Links } from "./links";

export const listingScheme = "shaderd-spirv";

export class Preview {
  readonly uri: vscode.Uri;

  private listing: Listing = { stale: false };
  private wholeText = "";
  private chosen: ListingOptions = {};
  private outdated = false;
  /** Set by a cursor move. A new listing alone never scrolls. */
  private shouldReveal = false;
  private readonly update = coalesce(() => this.catchUp());

  constructor(
    readonly source: vscode.TextDocument,
    private readonly server: Server,
    private readonly links: Links,
    private readonly onDidChange: (preview: Preview) => void,
  ) {
    this.uri = derivedUri(source.uri, listingScheme, ".spvasm");
  }

  get text(): string {
    return this.wholeText;
  }

  get stale(): boolean {
    return this.listing.stale;
  }

  get reason(): string | undefined {
    return this.listing.reason;
  }

  get entryPoint(): string | undefined {
    return this.listing.entryPoint;
  }

  get options(): Readonly<ListingOptions> {
    return this.chosen;
  }

  choose(options: ListingOptions): void {
    this.chosen = { ...this.chosen, ...options };
    this.shouldReveal = true;
    this.invalidate();
  }

  invalidate(): void {
    this.outdated = true;
    this.update();
  }

  /** Highlights the counterpart of the cursor and, if asked, scrolls to it. */
  followCursor(reveal: boolean): void {
    this.shouldReveal ||= reveal;
    this.update();
  }

  private async catchUp(): Promise<void> {
    if (this.outdated) {
      this.outdated = false;
      const params = { ...this.chosen, previousResultId: this.listing.resultId };
      const listing = await this.server.tryRequest(spirvRequest, this.source, params);
      this.wholeText = listing?.text ?? applyLineEdits(this.wholeText, listing?.edits ?? []);
      this.listing = listing ?? { ...this.listing, stale: true };
      this.onDidChange(this);
    }
    // The editor takes a new text in its own time, and then calls `followCursor`. Until then line numbers are off.
    if (this.isDisplayed()) {
      const reveal = this.shouldReveal;
      this.shouldReveal = false;
      await this.links.follow({ source: this.source, listing: this.uri, options: this.chosen }, reveal);
    }
  }

  private isDisplayed(): boolean {
    const displayed = editorsShowing(this.uri)[0]?.document.getText();
    return displayed?.replaceAll("\r\n", "\n") === this.text.replaceAll("\r\n", "\n");
  }
}
