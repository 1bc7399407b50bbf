function love.conf(settings)
  settings.modules.audio, settings.modules.sound = false, false
end

-- The usual handler would show the error and wait for a key.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end
