# Runs inside Godot 3: plays each imported file of jobs.json, and writes its bones at every frame to played.json.
extends SceneTree


func _initialize():
	# Nodes have no global transform until the tree is running.
	call_deferred("play_jobs")
	call_deferred("quit")


func play_jobs():
	var file = File.new()
	file.open("res://jobs.json", File.READ)
	var played = []
	for job in parse_json(file.get_as_text()):
		played.append(play(job))
	file.open("res://played.json", File.WRITE)
	file.store_string(to_json(played))
	file.close()


func play(job):
	var scene = load("res://" + job.file).instance()
	root.add_child(scene)
	var player = scene.get_node("AnimationPlayer")
	var clip_name = player.get_animation_list()[0]
	var clip = player.get_animation(clip_name)
	var loops = clip.loop
	clip.loop = false  # Or the last frame would show the first.
	player.play(clip_name)
	var skeleton = scene.find_node("Skeleton*")
	var motion = []
	for frame in int(job.frames):
		player.seek(frame / job.fps, true)
		motion.append(pose_of(skeleton))
	scene.free()
	return {"motion": motion, "loops": loops}


func pose_of(skeleton):
	var pose = {}
	for bone in skeleton.get_bone_count():
		var world = skeleton.global_transform * skeleton.get_bone_global_pose(bone)
		var columns = []
		for column in [world.basis.x, world.basis.y, world.basis.z, world.origin]:
			columns.append([column.x, column.y, column.z])
		pose[skeleton.get_bone_name(bone)] = columns
	return pose
