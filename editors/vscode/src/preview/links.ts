// Highlights the SPIR-V of the source under the cursor, and the source of the SPIR-V under the cursor.
import * as vscode from "vscode";
import { editorsShowing, sameUri, tabsShowing } from "../documents";
import { sourceForSpirvRequest, spirvForSourceRequest } from "../protocol";
import type { ListingOptions } from "../protocol";
import { lineRange, toRange } from "../ranges";
import type { Server } from "../server";

/** The two sides of a preview. */
export interface Pair {
  source: vscode.TextDocument;
  listing: vscode.Uri;
  options: ListingOptions;
}

export class Links {
  private readonly lineHighlight = createHighlight(true);
  private readonly rangeHighlight = createHighlight(false);

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(this.lineHighlight, this.rangeHighlight);
  }

  /** Follows the cursor of the active editor, if that is a side of `pair`. */
  async follow(pair: Pair, reveal: boolean): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document === pair.source) {
      await this.followSource(pair, editor.selection.active, reveal);
    } else if (editor && sameUri(editor.document.uri, pair.listing)) {
      await this.followListing(pair, editor.selection.active.line, reveal);
    }
  }

  clear(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(this.lineHighlight, []);
      editor.setDecorations(this.rangeHighlight, []);
    }
  }

  private async followSource(pair: Pair, { line, character }: vscode.Position, reveal: boolean): Promise<void> {
    const params = { ...pair.options, position: { line, character } };
    const result = await this.server.tryRequest(spirvForSourceRequest, pair.source, params);
    const ranges = result?.lines.map(lineRange) ?? [];
    for (const editor of editorsShowing(pair.source.uri)) {
      editor.setDecorations(this.lineHighlight, ranges.length > 0 ? [lineRange(line)] : []);
    }
    const destination = lastCluster(ranges);
    for (const editor of editorsShowing(pair.listing)) {
      editor.setDecorations(this.lineHighlight, ranges);
      if (reveal && destination) {
        editor.revealRange(destination, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
      }
    }
  }

  private async followListing(pair: Pair, line: number, reveal: boolean): Promise<void> {
    const location = await this.server.tryRequest(sourceForSpirvRequest, pair.source, { ...pair.options, line });
    this.clear();
    if (!location) {
      return;
    }
    const uri = vscode.Uri.parse(location.uri);
    if (reveal && editorsShowing(uri).length === 0) {
      await showInPlaceOfSource(uri, pair);
    }
    const range = toRange(location.range);
    for (const editor of editorsShowing(uri)) {
      editor.setDecorations(this.rangeHighlight, [range]);
      if (reveal) {
        editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
      }
    }
  }
}

function createHighlight(isWholeLine: boolean): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    isWholeLine,
    backgroundColor: new vscode.ThemeColor("shaderd.linkBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
}

/** The last lines that lie close together: a statement's code comes after its names, decorations and variables. */
function lastCluster(lines: vscode.Range[]): vscode.Range | undefined {
  const largestGap = 3;
  let cluster: vscode.Range | undefined;
  for (const line of lines) {
    cluster = cluster && line.start.line - cluster.end.line <= largestGap ? cluster.union(line) : line;
  }
  return cluster;
}

/** Brings a file forward in the source's editor group, unless that would cover the listing. */
async function showInPlaceOfSource(uri: vscode.Uri, pair: Pair): Promise<void> {
  const viewColumn = tabsShowing(pair.source.uri)[0]?.group.viewColumn;
  if (viewColumn === undefined || viewColumn === vscode.window.activeTextEditor?.viewColumn) {
    return;
  }
  try {
    await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true });
  } catch {
    // A preamble has no file to show.
  }
}
