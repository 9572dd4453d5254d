-- What the user is told when the server is missing or crashes, and the help.

return function(test)
  test("a missing server says what to do", function(editor)
    editor:lua("vim.lsp.config('shaderd', { cmd = { 'no-such-shaderd' } })")
    editor:command("edit toon.frag")
    editor:expect("notifications", "'no-such-shaderd' was not found. Put shaderd on PATH")
    editor:command("checkhealth shaderd")
    editor:expect("text", "ERROR 'no-such-shaderd' was not found")
  end)

  test("a crash says what to do, and the preview works after a restart", function(editor)
    editor:open_preview("toon.frag")
    local server = editor:lua("return vim.api.nvim_get_proc_children(vim.fn.getpid())[1]")
    vim.uv.kill(server, "sigkill")
    editor:expect("notifications", "Run :Shaderd restart")
    editor:command("Shaderd restart")
    editor:go_to("ceil")
    editor:keys("cwfloor<Esc>")
    editor:expect("listing", "Floor")
  end)

  test("a running server can be restarted", function(editor)
    editor:open_preview("toon.frag")
    editor:command("Shaderd restart")
    editor:go_to("ceil")
    editor:keys("cwfloor<Esc>")
    editor:expect("listing", "Floor")
    assert(editor:notifications() == "", editor:notifications())
  end)

  test("the health check finds the server", function(editor)
    editor:open("toon.frag")
    editor:command("checkhealth shaderd")
    editor:expect("text", "OK Running")
    editor:expect_no("text", "ERROR")
  end)

  test("every subcommand has help", function(editor)
    local names = editor:lua("return vim.fn.getcompletion('Shaderd ', 'cmdline')")
    assert(vim.list_contains(names, "spirv"))
    for _, name in ipairs(names) do
      editor:command("help :Shaderd-" .. name)
      assert(editor:lua("return vim.fn.getline('.')"):find("*:Shaderd-" .. name .. "*", 1, true), name)
    end
  end)
end
