-- A small arena game, whose waves are all in arena.wave. docs/c.md says how to run it.

local Game = require("game")
local draw = require("draw")
local wavesmith = require("wavesmith")

local LEVEL = "arena.wave"

local level, game
local unplayed, next_look, shows_why, notice = 0, 0, false, ""

--- What each file held when the level was last compiled, or false if it was missing.
local sources = {}

local function compile()
  sources = {}
  return wavesmith.compile(LEVEL, function(path)
    local contents, problem = love.filesystem.read(path)
    sources[path] = contents or false
    return contents, problem
  end)
end

local function is_edited()
  for path, contents in pairs(sources) do
    if (love.filesystem.read(path) or false) ~= contents then return true end
  end
  return false
end

function love.load()
  level = compile()
  game = Game.new(level, os.time())
end

--- An edit that has errors shows them, and the last good level plays on.
local function reload_if_saved()
  if not is_edited() then return end
  local compiled, result = pcall(compile)
  if compiled then
    level, notice = result, table.concat(game:reload(result), "\n")
  else
    -- LÖVE's own font cannot draw the frame around the lines at fault.
    notice = result:gsub("┌─", "at"):gsub("\n[^\n]*│[^\n]*", "")
  end
end

local function axis(less, more)
  local is_down = love.keyboard.isScancodeDown
  return (is_down(unpack(more)) and 1 or 0) - (is_down(unpack(less)) and 1 or 0)
end

function love.update(seconds)
  -- After a stall, it is better to lose time than to spawn a minute's enemies at once.
  unplayed = unplayed + math.min(seconds, 0.25)
  while unplayed >= game.step_length do
    unplayed = unplayed - game.step_length
    game:step(axis({ "left", "a" }, { "right", "d" }), axis({ "up", "w" }, { "down", "s" }))
  end
  next_look = next_look - seconds
  if next_look <= 0 then
    next_look = 0.5
    reload_if_saved()
  end
end

function love.keypressed(key)
  if key == "tab" then shows_why = not shows_why end
  if key == "r" then game = Game.new(level, os.time()) end
  if key == "escape" then love.event.quit() end
end

function love.draw()
  draw(game, shows_why, notice)
end
