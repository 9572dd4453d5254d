// Shaders in the strings of a program, in ShaderLab and in Godot's language.
import { expect } from "@playwright/test";
import { test } from "./workbench";

// Other settings give these tests an editor of their own, in which no shader has been open.
test.use({ settings: { "editor.colorDecorators": true } });

test("the server starts with a program's first shader, and not before", async ({ workbench }) => {
  const { page, server, source } = workbench;
  await workbench.open("tide.js");
  await workbench.command("shaderd: Show Log");
  await expect(page.locator(".output-view")).toBeVisible();
  await workbench.command("View: Toggle Panel Visibility");
  expect(() => server.serverProcess()).toThrow();

  await source.lines.click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("const vertexSource = `#version 300 es\nvoid main() { gl_Position = swell; }`;");
  await expect(workbench.status).toContainText("vert · opengl");
  await expect(source.root.locator(".squiggly-error")).toHaveCount(1);
  await workbench.replace("swell", "vec4(0)");
  await expect(source.root.locator(".squiggly-error")).toHaveCount(0);
});

test("a string has highlighting, a swatch, hovers and a preview", async ({ workbench }) => {
  const { page, source, listing } = workbench;
  await workbench.openPreview("water.js");
  await expect(async () => {
    const colours = await Promise.all(["#version", "330", "uniform", "main"].map((text) => source.colourOf(text)));
    expect(new Set(colours).size).toBe(colours.length);
  }).toPass();
  await expect(source.root.locator(".colorpicker-color-decoration")).toHaveCSS("background-color", "rgb(0, 128, 255)");

  await workbench.select("ripple, 1.0");
  await page.keyboard.press("ArrowLeft");
  await workbench.command("Show or Focus Hover");
  await expect(source.root.locator(".monaco-hover").first()).toContainText("float ripple");
  await page.keyboard.press("Escape");
  await workbench.replace("* ripple", "/ ripple");
  await expect(listing.lines).toContainText("OpFDiv");
});

test("a name is renamed by shaderd inside a string, and by the program's own tools outside", async ({ workbench }) => {
  const { source } = workbench;
  await workbench.open("water.js");
  await expect(workbench.status).toContainText("frag");
  await workbench.rename("ripple", "wave");
  await expect(source.lines).toContainText("tint * wave");
  await workbench.rename("depth", "fathoms");
  await expect(source.lines).toContainText("return fathoms");
});

test("ShaderLab has diagnostics and renames, and the status names Unity", async ({ workbench }) => {
  const { source } = workbench;
  await workbench.open("Glow.shader");
  await expect(workbench.status).toContainText("unity");
  await workbench.rename("shine()", "gleam");
  await expect(source.lines).toContainText("#pragma fragment gleam");
  await workbench.replace("_Strength * ", "_Strenght * ");
  await expect(source.root.locator(".squiggly-error")).toHaveCount(1);
});

test("Godot's shaders are highlighted and checked", async ({ workbench }) => {
  const { source } = workbench;
  await workbench.open("moss.gdshader");
  await expect(workbench.status).toContainText("godot");
  await expect(async () => expect(await source.colourOf("shader_type")).not.toBe(await source.colourOf("UV"))).toPass();
  await workbench.replace("UV.x", "UV.z");
  await expect(source.root.locator(".squiggly-error")).toHaveCount(1);
});

test("adjacent C literals are highlighted, and other strings are not", async ({ workbench }) => {
  const { source } = workbench;
  await workbench.open("quad.c");
  await expect(async () => {
    const colours = await Promise.all(["uniform", "main", "prose"].map((text) => source.colourOf(text)));
    expect(new Set(colours).size).toBe(colours.length);
  }).toPass();
});
