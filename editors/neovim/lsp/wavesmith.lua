---@type vim.lsp.Config
return {
  cmd = { "wave", "lsp" },
  filetypes = { "wave" },
  root_markers = { ".git" },
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}
