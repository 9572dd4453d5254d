// What the user is told when the server crashes or is missing.
import { expect } from "@playwright/test";
import { test } from "./workbench";

test("one crash restarts the server, and a second says what to do", async ({ workbench }) => {
  await workbench.openPreview("toon.frag");
  process.kill(workbench.server.serverProcess(), "SIGKILL");
  await expect(workbench.notifications).toContainText("crashed and was restarted");
  await expect(() => process.kill(workbench.server.serverProcess(), "SIGKILL")).toPass();
  await expect(workbench.notifications).toContainText("keeps crashing");
  await expect(workbench.status).toContainText("not running");

  await workbench.command("Notifications: Clear All Notifications");
  await workbench.command("shaderd: Restart Server");
  await workbench.replace("ceil", "floor");
  await expect(workbench.listing.lines).toContainText("Floor");
});

test("a missing server says what to do", async ({ workbench }) => {
  await workbench.open("toon.frag");
  await expect(workbench.status).toContainText("frag");
  workbench.server.setMachineSettings({ "shaderd.server.path": "no-such-shaderd" });
  await expect(workbench.notifications).toContainText("'no-such-shaderd' was not found. Set 'shaderd.server.path'");
  await expect(workbench.status).toContainText("not running");
  workbench.server.setMachineSettings({});
  await expect(workbench.status).toContainText("frag");
});
