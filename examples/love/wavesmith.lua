-- Wavesmith's C library, through LuaJIT's FFI. `wavesmith.h` and the library lie beside this file.
--
-- `wavesmith.director_tick(...)` calls `wavesmith_director_tick`, and `wavesmith.FATE_KILLED` is
-- `WAVESMITH_FATE_KILLED`. A call raises an error if it fails, and returns false for `WAVESMITH_NONE`.

local ffi = require("ffi")

-- The FFI has no preprocessor, so constants become declarations and the other directives go.
local header = assert(love.filesystem.read("wavesmith.h"))
ffi.cdef((header
  :gsub("#ifdef __cplusplus.-#endif", "")
  :gsub("#define (WAVESMITH_[%w_]+) (%-?%d+)", "static const int %1 = %2;")
  :gsub("\n#[^\n]*", "")))

local file = ({ Windows = "wavesmith_c.dll", OSX = "libwavesmith_c.dylib" })[ffi.os] or "libwavesmith_c.so"
-- A library cannot be loaded from inside an archive, so a shipped game has it beside its program.
local folder = love.filesystem.isFused() and love.filesystem.getSourceBaseDirectory() or love.filesystem.getSource()
local C = ffi.load(folder .. "/" .. file)
assert(C.wavesmith_abi_version() >= C.WAVESMITH_ABI_VERSION, "the Wavesmith library is older than its header")

local wavesmith = setmetatable({ C = C }, {
  __index = function(self, name)
    if name == name:upper() then
      self[name] = C["WAVESMITH_" .. name]
    else
      local call = C["wavesmith_" .. name]
      self[name] = function(...)
        local result = tonumber(call(...))
        if result < 0 then error(ffi.string(C.wavesmith_last_error()), 0) end
        return result == C.WAVESMITH_OK
      end
    end
    return self[name]
  end,
})

--- Calls a function whose last parameter is `out`, and returns that answer, or nil if there is none.
---@param type string the C type of the answer
---@param call function
function wavesmith.ask(type, call, ...)
  local out, count = ffi.new(type .. "[1]"), select("#", ...)
  local arguments = { ... }
  arguments[count + 1] = out
  if not call(unpack(arguments, 1, count + 1)) then return nil end
  -- A struct in an array is a reference, which would not keep the array alive.
  return type:find("^Wavesmith%w+$") and ffi.new(type, out[0]) or out[0]
end

--- Calls a function that gives an array and its length, and returns the `field` of each item as a string.
---@param type string the C type of an item
---@param field string
---@param call function
---@return string[]
function wavesmith.strings(type, field, call, director, argument)
  local items, count, all = ffi.new("const " .. type .. "*[1]"), ffi.new("size_t[1]"), {}
  call(director, argument, items, count)
  for index = 1, tonumber(count[0]) do all[index] = ffi.string(items[0][index - 1][field]) end
  return all
end

--- A property or a record of them, as Lua values. Durations are in seconds.
---@param value ffi.cdata* a WavesmithValue
function wavesmith.to_lua(value)
  local type = tonumber(value.type)
  if type == C.WAVESMITH_VALUE_BOOL then return value.integer ~= 0 end
  if type == C.WAVESMITH_VALUE_TEXT or type == C.WAVESMITH_VALUE_NAME then
    return ffi.string(value.text, value.text_length)
  end
  if type ~= C.WAVESMITH_VALUE_VECTOR and type ~= C.WAVESMITH_VALUE_LIST and type ~= C.WAVESMITH_VALUE_RECORD then
    return value.number
  end
  local items = {}
  for index = 1, tonumber(value.item_count) do
    local item = value.items[index - 1]
    items[type == C.WAVESMITH_VALUE_RECORD and ffi.string(item.name) or index] = wavesmith.to_lua(item)
  end
  return items
end

--- Gives a compiler the imports and meshes that it last missed, and returns whether there were any to give.
---@param compiler ffi.cdata*
---@param read fun(path: string): string?
local function insert_missing(compiler, read)
  local inputs, count, inserted = ffi.new("const WavesmithInput*[1]"), ffi.new("size_t[1]"), false
  wavesmith.compiler_inputs(compiler, inputs, count)
  for index = 0, tonumber(count[0]) - 1 do
    local input = inputs[0][index]
    local contents = not input.found and read(ffi.string(input.path))
    if contents then inserted = wavesmith.compiler_insert_file(compiler, input.path, contents, #contents) end
  end
  return inserted
end

--- Compiles one of the game's files, with its imports. Its errors are raised as `wave check` shows them.
---@param path string
---@param read? fun(path: string): string? in place of love.filesystem.read
function wavesmith.compile(path, read)
  read = read or love.filesystem.read
  local compiler = ffi.gc(wavesmith.ask("WavesmithCompiler*", wavesmith.compiler_new), C.wavesmith_compiler_free)
  local source, level = assert(read(path)), ffi.new("WavesmithLevel*[1]")
  while C.wavesmith_compiler_compile(compiler, path, source, #source, level) ~= C.WAVESMITH_OK do
    if not insert_missing(compiler, read) then error(ffi.string(C.wavesmith_last_error()), 0) end
  end
  return ffi.gc(level[0], C.wavesmith_level_free)
end

---@param level ffi.cdata*
---@param seed integer
function wavesmith.new_director(level, seed)
  local director = wavesmith.ask("WavesmithDirector*", wavesmith.director_from_level, level, seed)
  return ffi.gc(director, C.wavesmith_director_free)
end

return wavesmith
