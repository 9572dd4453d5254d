// What a new user meets first.
import { expect } from "@playwright/test";
import { test } from "./workbench";

test("the walkthrough has pictures, and leads to a sample", async ({ workbench }) => {
  const { page } = workbench;
  await workbench.command("Welcome: Open Walkthrough...");
  await workbench.pick("Get Started with shaderd");
  await expect(page.getByAltText("beside its picture")).not.toHaveJSProperty("naturalWidth", 0);
  await page.getByRole("button", { name: "Open a Sample Shader", exact: true }).click();
  await expect(workbench.status).toContainText("shadertoy");
  await workbench.command("View: Revert and Close Editor");
});

test("settings that exist are opened, and not written over", async ({ workbench }) => {
  await workbench.command("shaderd: Write shaderd.json from Guesses");
  await expect(workbench.notifications).toContainText("has a shaderd.json already");
  await expect(workbench.page.locator(".tab.active")).toContainText("shaderd.json");
});
