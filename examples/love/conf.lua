function love.conf(settings)
  settings.window.title = "Wavesmith in LÖVE"
  settings.window.width, settings.window.height = 960, 600
  settings.modules.audio, settings.modules.sound = false, false
end
