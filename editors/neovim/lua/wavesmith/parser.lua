-- Compiles the tree-sitter parser that lies beside this plugin, on first use and after an update.
local M = {}

local this_file = vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2))
local grammar = vim.fs.normalize(this_file .. "/../../../../tree-sitter-wave")
local sources = { grammar .. "/src/parser.c", grammar .. "/src/scanner.c" }
local library = vim.fn.stdpath("cache") .. "/wavesmith/wave.so"

---@return boolean
local function is_stale()
  return vim.iter(sources):any(function(source)
    return vim.fn.getftime(source) >= vim.fn.getftime(library)
  end)
end

---@return string? problem
local function build()
  local compiler = vim.iter({ vim.env.CC or "cc", "gcc", "clang" }):find(function(name)
    return vim.fn.executable(name) == 1
  end)
  if not compiler then
    return "there is no C compiler on PATH"
  end
  vim.fn.mkdir(vim.fs.dirname(library), "p")
  -- Built aside and then moved, because another Neovim may have the old file mapped.
  local fresh = library .. "." .. vim.fn.getpid()
  local result = vim.system({ compiler, "-shared", "-fPIC", "-Os", "-o", fresh, unpack(sources) }):wait()
  if result.code ~= 0 then
    return result.stderr
  end
  return select(2, vim.uv.fs_rename(fresh, library))
end

---Makes the parser and its queries known to Neovim.
---@return string? problem
function M.load()
  local problem = is_stale() and build()
  if problem then
    return problem
  end
  vim.opt.runtimepath:append(grammar)
  return select(2, vim.treesitter.language.add("wave", { path = library }))
end

return M
