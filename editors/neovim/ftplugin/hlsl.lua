-- HLSL is commented and indented like C.

vim.bo.commentstring = "// %s"
vim.bo.cindent = true
vim.b.undo_ftplugin = (vim.b.undo_ftplugin or "") .. "\n setlocal commentstring< cindent<"
