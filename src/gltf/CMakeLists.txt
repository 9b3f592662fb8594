animspec_module(gltf PUBLIC animspec_rig)
