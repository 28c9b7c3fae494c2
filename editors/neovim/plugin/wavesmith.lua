vim.filetype.add({ extension = { wave = "wave" } })

if vim.fn.has("nvim-0.11") == 1 then
  vim.lsp.enable("wavesmith")
else
  vim.notify("Wavesmith needs Neovim 0.11 or later.", vim.log.levels.WARN)
end
