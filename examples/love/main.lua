-- A small arena game, whose waves are all in arena.wave. docs/c.md says how to run it.

local Game = require("game")
local draw = require("draw")
local wavesmith = require("wavesmith")

local LEVEL = "arena.wave"

local level, source, game
local unplayed, next_look, shows_why, notice = 0, 0, false, ""

function love.load()
  source, level = love.filesystem.read(LEVEL), wavesmith.compile(LEVEL)
  game = Game.new(level, os.time())
end

--- An edit that has errors shows them, and the last good level plays on.
local function reload_if_saved()
  local saved = love.filesystem.read(LEVEL)
  if not saved or saved == source then return end
  source = saved
  local compiled, result = pcall(wavesmith.compile, LEVEL)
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
