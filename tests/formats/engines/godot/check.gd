# Compares the resources in res://out with the art and the rules that check.sh made.
extends SceneTree

var wrong := 0


func expect(found: Variant, wanted: Variant, what: String) -> void:
	if found != wanted:
		wrong += 1
		print("%s: %s rather than %s" % [what, found, wanted])


func check_pixels(texture: AtlasTexture) -> void:
	var loose := Image.new()
	loose.load_png_from_buffer(FileAccess.get_file_as_bytes("res://art/%s.png" % texture.resource_name))
	expect(Vector2i(texture.get_size()), loose.get_size(), texture.resource_name)
	var stored := texture.get_image()
	var restored := Image.create_empty(loose.get_width(), loose.get_height(), false, stored.get_format())
	restored.blit_rect(stored, Rect2i(Vector2i.ZERO, stored.get_size()), texture.margin.position)
	# The node tells where Godot itself puts the pixels within the margins.
	var node := Sprite2D.new()
	node.texture = texture
	node.centered = false
	for y in loose.get_height():
		for x in loose.get_width():
			var colour := loose.get_pixel(x, y)
			if colour.a > 0:
				expect(node.is_pixel_opaque(Vector2(x + 0.5, y + 0.5)), true, texture.resource_name)
			if colour.a > 0 or restored.get_pixel(x, y).a > 0:
				expect(restored.get_pixel(x, y), colour, texture.resource_name)
	node.free()


func check_animation(all: SpriteFrames, name: String, loops: bool, steps: Array) -> void:
	var found := []
	for step in all.get_frame_count(name):
		var seconds := all.get_frame_duration(name, step) / all.get_animation_speed(name)
		found.append([all.get_frame_texture(name, step).resource_name, roundi(seconds * 1000)])
	expect(found, steps, name)
	expect(all.get_animation_loop(name), loops, name)


func _init() -> void:
	var frames := 0
	for file in DirAccess.get_files_at("res://out"):
		if file.ends_with(".tres") and file != "art.tres":
			check_pixels(load("res://out/" + file))
			frames += 1
	expect(load("res://out/art.hero_walk_1.tres").get_meta("pivot"), Vector2(15, 24), "pivot")
	expect(load("res://out/art.panel.tres").get_meta("nine_slice"), Vector4i(1, 2, 3, 4), "nine-slice")
	var boxes := {"b": Rect2(0, 0, 1, 1), 'h"it': Rect2(-1, 2, 3, 4)}
	expect(load("res://out/art.panel.tres").get_meta("boxes"), boxes, "boxes")

	var all: SpriteFrames = load("res://out/art.tres")
	var walk := [["hero/walk_1", 40], ["hero/walk_2", 100], ["hero/walk_3", 250], ["hero/walk_2", 100]]
	check_animation(all, "hero/walk", true, walk)
	expect(all.get_meta("cues"), {"hero/walk": [[], ['st"ep'], [], ['st"ep']]}, "cues")
	var once := [['say "hi"', 83], ["é勇者", 83]]
	check_animation(all, 'é "twice"', false, once + once)
	print("%d frames and %d animations, %d wrong" % [frames, all.get_animation_names().size(), wrong])
	quit(1 if wrong else 0)
