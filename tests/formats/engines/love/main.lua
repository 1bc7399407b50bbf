-- Draws the frames in frames.txt into drawn.png, and prints how those in animations.txt play.
local CELL = 64

function love.load()
  love.graphics.setDefaultFilter("nearest")
  local atlas = require("atlas").load()
  local frames, name_of = {}, {}
  for name in love.filesystem.lines("frames.txt") do frames[#frames + 1] = atlas.frames[name] end
  for name, frame in pairs(atlas.frames) do name_of[frame] = name end

  local canvas = love.graphics.newCanvas(CELL * #frames, 2 * CELL)
  canvas:renderTo(function()
    love.graphics.setBlendMode("replace", "premultiplied")
    for column, frame in ipairs(frames) do
      atlas.draw(frame, (column - 0.5) * CELL, CELL / 2)
      atlas.draw(frame, (column - 0.5) * CELL, CELL * 1.5, 0, -1, 1)
    end
  end)
  local file = assert(io.open("drawn.png", "wb"))
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()

  local panel, box = atlas.frames.panel, atlas.frames.dot.boxes['h"it']
  local cue = atlas.animations.cued.cues[2][1]
  print(table.concat({ panel.nine_slice.left, panel.padding.left, box.x, box.height, cue }, " "))
  for name in love.filesystem.lines("animations.txt") do
    for moment = 5, 1999, 20 do
      local frame, is_finished = atlas.frame_at(atlas.animations[name], moment / 1000)
      print(name .. " " .. name_of[frame] .. " " .. tostring(is_finished))
    end
  end
  love.event.quit()
end
