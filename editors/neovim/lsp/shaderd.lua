-- The configuration that `vim.lsp.enable("shaderd")` loads.

---@type vim.lsp.Config
return {
  cmd = { "shaderd", "--stdio" },
  filetypes = { "glsl", "hlsl", "gdshader" },
  root_markers = { "shaderd.json", ".git", "project.godot" },
  capabilities = {
    experimental = { shaderd = true, includedFiles = true },
    workspace = { workspaceEdit = { documentChanges = true } },
  },
  handlers = {
    ["shaderd/outdated"] = function(_, params)
      require("shaderd.events").on_outdated(params.textDocument.uri)
    end,
    ["shaderd/includedFiles"] = function(_, params, context)
      local client = vim.lsp.get_client_by_id(context.client_id)
      if client then
        require("shaderd.included").on_included_files(client, params.uris)
      end
    end,
    ["textDocument/rename"] = function(failure, edit, context)
      local outdated = edit and require("shaderd.included").find_outdated(edit)
      if outdated then
        return require("shaderd.server").notify(outdated .. " has changed, so nothing was renamed. Please try again.")
      end
      return vim.lsp.handlers["textDocument/rename"](failure, edit, context)
    end,
  },
  commands = {
    -- Code lenses run this. The live preview replaces the file that the server would write.
    ["shaderd.showSpirv"] = function(command)
      local argument = command.arguments[1] --[[@as { uri: string, entryPoint: string? }]]
      require("shaderd.preview").open(vim.uri_to_bufnr(argument.uri)):choose("entryPoint", argument.entryPoint)
    end,
  },
  -- Settings sent later would come after the first diagnostics.
  before_init = function(params, config)
    params.initializationOptions = params.initializationOptions or vim.tbl_get(config, "settings", "shaderd")
  end,
  on_exit = function(code, signal, client_id)
    require("shaderd.server").on_exit(code, signal, client_id)
  end,
}
