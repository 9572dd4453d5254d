// What a user does and sees in VS Code.
import { expect, test as base } from "@playwright/test";
import type { Locator, Page } from "@playwright/test";
import { CodeServer } from "./code_server";

/** One editor group. Only the lines in sight are in the page. */
class Pane {
  readonly lines: Locator;
  readonly tab: Locator;

  constructor(readonly root: Locator) {
    this.lines = root.locator(".view-lines").first();
    this.tab = root.locator(".tab.active");
  }

  /** The lines in sight that have the link's highlight. */
  linkedLines(): Promise<string> {
    return this.root.evaluate((root) => {
      const top = (element: Element) => Math.round(element.getBoundingClientRect().top);
      const highlights = [...root.querySelectorAll(".view-overlays [class*=TextEditorDecorationType]")];
      const tops = highlights.map(top);
      const lines = [...root.querySelectorAll(".view-line")].filter((line) => tops.includes(top(line)));
      return lines.map((line) => line.textContent.replaceAll("\u00a0", " ")).join("\n");
    });
  }

  /** The text of the warning at the top of a listing. */
  banner(): Promise<string> {
    return this.lines.evaluate((lines) => {
      const contents = [...lines.querySelectorAll("span")].map((span) => getComputedStyle(span, "::before").content);
      return contents.filter((content) => content !== "none").join();
    });
  }

  /** The values at the ends of the lines in sight. */
  inlineValues(): Promise<string> {
    return this.lines.evaluate((lines) => {
      const contents = [...lines.querySelectorAll("span")].map((span) => getComputedStyle(span, "::after").content);
      return contents.filter((content) => content.includes(" = ")).join();
    });
  }

  button(name: string): Locator {
    return this.root.locator(".editor-actions").getByRole("button", { name });
  }

  /** The first token in sight that has `text`. */
  token(text: string): Locator {
    return this.lines.locator(".view-line > span > span", { hasText: text }).first();
  }

  colourOf(text: string): Promise<string> {
    return this.token(text).evaluate((token) => getComputedStyle(token).color);
  }
}

export class Workbench {
  readonly source: Pane;
  readonly listing: Pane;
  readonly status: Locator;
  readonly previewStatus: Locator;
  readonly language: Locator;
  readonly notifications: Locator;
  readonly quickInput: Locator;

  constructor(
    readonly page: Page,
    readonly server: CodeServer,
  ) {
    this.source = new Pane(page.locator(".editor-group-container").nth(0));
    this.listing = new Pane(page.locator(".editor-group-container").nth(1));
    this.status = page.locator('[id="shaderd.shaderd.shader"]');
    this.previewStatus = page.locator('[id="shaderd.shaderd.preview"]');
    this.language = page.locator('[id="status.editor.mode"]');
    this.notifications = page.locator(".notifications-toasts");
    this.quickInput = page.locator(".quick-input-widget");
  }

  /** Chooses `label` in the open list. */
  async pick(label: string): Promise<void> {
    await this.quickInput.locator(".monaco-list-row .label-name", { hasText: label }).first().click();
  }

  async command(title: string): Promise<void> {
    await this.search(`>${title}`, title);
  }

  async open(file: string): Promise<void> {
    await this.search(file, file);
    await expect(this.page.locator(`.monaco-editor.focused[data-uri$="/${file}"]`)).toBeVisible();
  }

  async openPreview(file: string): Promise<void> {
    await this.open(file);
    await expect(this.status).toBeVisible();
    await this.command("shaderd: Show SPIR-V");
    await expect(this.listing.lines).toContainText("Op");
  }

  async setLanguage(name: string): Promise<void> {
    await this.language.click();
    await this.quickInput.locator(".quick-input-box input").fill(name);
    await this.pick(name);
    await expect(this.language).toHaveText(name);
  }

  /** Selects the next `text` in the active editor. */
  async select(text: string): Promise<void> {
    await this.page.keyboard.press("Control+F");
    const widget = this.page.locator(".editor-group-container.active .find-widget.visible");
    await widget.getByRole("textbox", { name: "Find" }).fill(text);
    await expect(widget.locator(".matchesCount")).toHaveText(/\d+ of \d+/);
    await this.page.keyboard.press("Escape");
    await expect(widget).toBeHidden();
  }

  async replace(text: string, replacement: string): Promise<void> {
    await this.select(text);
    await this.page.keyboard.type(replacement);
  }

  /** Renames the name at the start of the next `text`. */
  async rename(text: string, name: string): Promise<void> {
    await this.select(text);
    await this.page.keyboard.press("ArrowLeft");
    await this.page.keyboard.press("F2");
    await this.page.locator(".rename-box input:focus").fill(name);
    await this.page.keyboard.press("Enter");
  }

  /** Discards all edits and closes all editors. */
  async reset(): Promise<void> {
    await this.page.keyboard.press("Escape");
    const edited = this.page.locator(".tab.dirty");
    // A refactoring may still be saving its files.
    await expect(async () => {
      if ((await edited.count()) > 0) {
        await edited.first().click({ timeout: 2000 });
        await this.command("File: Revert File");
      }
      await expect(edited).toHaveCount(0, { timeout: 1000 });
    }).toPass();
    await this.page.keyboard.press("Control+K");
    await this.page.keyboard.press("Control+Shift+W");
    await expect(this.page.locator(".tab")).toHaveCount(0);
  }

  /** The list does not refresh when a command or file becomes known later, so this asks until it is there. */
  private async search(query: string, label: string): Promise<void> {
    const row = this.quickInput.locator(".monaco-list-row .label-name").getByText(label, { exact: true }).first();
    await expect(async () => {
      await this.page.keyboard.press("F1");
      await this.quickInput.locator(".quick-input-box input").fill(query, { timeout: 10_000 });
      await row.click({ timeout: 10_000 });
    }).toPass({ timeout: 120_000 });
  }
}

interface SharedFixtures {
  settings: object;
  sharedWorkbench: Workbench;
}

/** Starting VS Code is slow, so tests with the same `settings` share one. */
export const test = base.extend<{ workbench: Workbench }, SharedFixtures>({
  settings: [{}, { option: true, scope: "worker" }],
  sharedWorkbench: [
    async ({ browser, settings }, use, { project }) => {
      const server = new CodeServer();
      try {
        const address = await server.start(settings);
        const page = await browser.newPage({ viewport: project.use.viewport });
        await page.goto(address, { timeout: 180_000 });
        await expect(page.getByRole("treeitem", { name: "toon.frag" })).toBeVisible({ timeout: 180_000 });
        await use(new Workbench(page, server));
        await page.close();
      } finally {
        await server.stop();
      }
    },
    { scope: "worker", timeout: 400_000 },
  ],
  workbench: async ({ sharedWorkbench }, use, testInfo) => {
    await use(sharedWorkbench);
    if (testInfo.status === "passed") {
      await sharedWorkbench.reset();
    } else {
      await sharedWorkbench.page.screenshot({ path: testInfo.outputPath("failure.png") });
    }
  },
});
