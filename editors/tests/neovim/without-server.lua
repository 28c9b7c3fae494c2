local messages = {}
vim.notify = function(message)
  table.insert(messages, message)
end
vim.lsp.config("wavesmith", { cmd = { "no-such-wave", "lsp" } })
vim.cmd.edit("level.wave")
T.contains(table.concat(messages), "cannot find `no-such-wave`")

vim.treesitter.get_parser():parse(true)
for text, capture in pairs({ phase = "keyword", opening = "function", rate = "property", ["30/min"] = "number" }) do
  T.go_to(text)
  T.equal(table.remove(vim.treesitter.get_captures_at_cursor()), capture)
end

vim.wo.foldmethod = "expr"
T.eventually(function()
  T.equal({ vim.fn.foldclosed(3), vim.fn.foldclosedend(3) }, { 2, 6 })
end)

vim.cmd.edit("typed.wave")
T.type('isegment a {<CR>at 1s {<CR>emit say { text: "{" }<CR>}<CR>for: 2s<CR>}<Esc>')
T.equal(T.text(), 'segment a {\n  at 1s {\n    emit say { text: "{" }\n  }\n  for: 2s\n}')
