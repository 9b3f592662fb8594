/* The C99 interface of libanimspec: compile a spec from memory, sample its clips, and solve two-bone IK.
 *
 * - Give each handle to its `_free` function. Pointers that come from a handle last until then.
 * - Any pointer may be NULL. Unless a function says what that means, it returns false, 0 or NULL.
 * - Any thread may call any function. Only options can change: do not set them while they are in use.
 * - Text is UTF-8. Space is glTF's: metres, with Y up. Rotations are unit quaternions: x y z w. */
#ifndef ANIMSPEC_API_ANIMSPEC_H
#define ANIMSPEC_API_ANIMSPEC_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(modernize-use-using) */

typedef struct animspec_options animspec_options;
typedef struct animspec_compilation animspec_compilation;
typedef struct animspec_clip animspec_clip;

typedef enum animspec_severity { ANIMSPEC_NOTE, ANIMSPEC_WARNING, ANIMSPEC_ERROR } animspec_severity;

/* No text is NULL. */
typedef struct animspec_diagnostic {
    animspec_severity severity;
    const char* code; /* Stable, such as "unknown-bone". `animspec explain CODE` describes it. */
    const char* message;
    const char* help; /* How to mend it. May be empty. */
    const char* file; /* Empty where no file is at fault. */
    int line;         /* From 1. 0 is unknown. */
    int column;       /* The same, in characters. */
} animspec_diagnostic;

/* A constant value for one of a clip's `parameters`. True is 1 and False is 0. */
typedef struct animspec_parameter {
    const char* name;
    double value;
} animspec_parameter;

typedef struct animspec_bone {
    const char* name; /* May be empty, and need not be unique. */
    int parent;       /* The index of an earlier bone, or -1. */
    int node;         /* Its index among the nodes of the GLB. */
} animspec_bone;

/* A morph target of one mesh. */
typedef struct animspec_morph {
    const char* name;      /* Other meshes may have one of the same name. */
    int bone;              /* The index of the bone that holds the mesh. */
    int target;            /* Its index among that mesh's targets. */
    double default_weight; /* Where no clip keys it. */
} animspec_morph;

typedef struct animspec_bone_pose {
    double translation[3]; /* These three are relative to the parent. */
    double rotation[4];
    double scale[3];
    double world_position[3];
    double world_rotation[4];
    double world_matrix[16]; /* From the bone's space to the world, with scale. Column by column. */
} animspec_bone_pose;

/* The joints of an arm or a leg, in any one space. */
typedef struct animspec_limb {
    double root[3];
    double joint[3];
    double tip[3];
} animspec_limb;

typedef struct animspec_limb_solution {
    animspec_limb limb;   /* Where the joints end up. */
    double upper_turn[4]; /* Each bone's new world rotation is its turn times its old one. */
    double lower_turn[4];
} animspec_limb_solution;

/* NOLINTEND(modernize-use-using) */

/* The library's version, such as "0.2.0". */
const char* animspec_version(void);

/* Options. A setter copies what it is given, and returns false only for NULL or a lack of memory.
 * `animspec_compile` judges the values. */
animspec_options* animspec_options_new(void);
void animspec_options_free(animspec_options* options);

/* The spec is taken to be the file FOLDER/NAME.spec.py, which need not exist. That names a clip that has no
 * name of its own, and locates imports, sources and rigs. The default is ./clip.spec.py. */
bool animspec_options_set_name(animspec_options* options, const char* name);
bool animspec_options_set_folder(animspec_options* options, const char* folder);

/* In place of the spec's own rig: a path from the folder or "builtin:NAME", or the content of a rig's file.
 * With both, the content stands for the file at that path. */
bool animspec_options_set_rig(animspec_options* options, const char* rig);
bool animspec_options_set_rig_bytes(animspec_options* options, const void* bytes, size_t size);

/* As the options of `animspec compile`. */
bool animspec_options_set_tolerance_mm(animspec_options* options, double millimetres);
bool animspec_options_set_optimize(animspec_options* options, bool optimize);
bool animspec_options_set_mesh(animspec_options* options, bool mesh);
bool animspec_options_set_strict(animspec_options* options, bool strict);
bool animspec_options_set_no_exec(animspec_options* options, bool no_exec);
bool animspec_options_set_timeout_seconds(animspec_options* options, double seconds);

/* Compiles `size` bytes of a spec's text. NULL text is an empty spec, and NULL options are the defaults.
 * Every mistake is in the result, which is NULL only for a lack of memory.
 * A spec with code is a program: it runs in another process, with the caller's rights. */
animspec_compilation* animspec_compile(const char* spec, size_t size, const animspec_options* options);
void animspec_compilation_free(animspec_compilation* compilation);

/* False after an error, or a warning in strict mode. */
bool animspec_compilation_ok(const animspec_compilation* compilation);

/* Each is NULL past the last one. */
const animspec_diagnostic* animspec_compilation_diagnostic(const animspec_compilation* compilation,
                                                           size_t index);
const char* animspec_compilation_clip_name(const animspec_compilation* compilation, size_t index);

/* The bytes that `animspec compile` would write, and their number. NULL and 0 unless it is ok. */
const void* animspec_compilation_glb(const animspec_compilation* compilation, size_t* size);

/* The number of bytes that it would write to a .vrma, for the clip of that name or, for NULL, the only one.
 * They are copied to `bytes` if they fit in `capacity`. 0 for a rig that is no humanoid, or an additive clip.
 */
size_t animspec_compilation_vrma(const animspec_compilation* compilation, const char* name, void* bytes,
                                 size_t capacity);

/* The clip of that name or, for NULL, the only one. With parameters it is baked again, so keep the result
 * while they stay the same. It may outlive the compilation. Every mistake, such as an unknown parameter, is
 * in the result, which is NULL only for a lack of memory. */
animspec_clip* animspec_clip_new(const animspec_compilation* compilation, const char* name,
                                 const animspec_parameter* parameters, size_t parameter_count);
void animspec_clip_free(animspec_clip* clip);

/* A clip that is not ok has diagnostics, and nothing else. */
bool animspec_clip_ok(const animspec_clip* clip);
const animspec_diagnostic* animspec_clip_diagnostic(const animspec_clip* clip, size_t index);

const char* animspec_clip_name(const animspec_clip* clip);
double animspec_clip_duration(const animspec_clip* clip); /* In seconds. */
bool animspec_clip_loops(const animspec_clip* clip);

/* Every node of the rig is a bone, and parents come first. NULL past the last one. */
size_t animspec_clip_bone_count(const animspec_clip* clip);
const animspec_bone* animspec_clip_bone(const animspec_clip* clip, size_t index);

/* The index of the first bone of that name, or else -1. */
int animspec_clip_find_bone(const animspec_clip* clip, const char* name);

/* Writes a pose for each bone, as a glTF player shows it. Outside its duration a looping clip repeats, and
 * any other holds its first or last pose. False, with nothing written, if `capacity` is less than the number
 * of bones or the time is not finite. */
bool animspec_clip_sample(const animspec_clip* clip, double seconds, animspec_bone_pose* poses,
                          size_t capacity);

/* Every morph target of the rig, mesh by mesh. A spec's expressions have become weights of these. NULL past
 * the last one. */
size_t animspec_clip_morph_count(const animspec_clip* clip);
const animspec_morph* animspec_clip_morph(const animspec_clip* clip, size_t index);

/* Writes a weight for each morph. The time, `capacity` and the result are as for `animspec_clip_sample`. */
bool animspec_clip_sample_morphs(const animspec_clip* clip, double seconds, double* weights, size_t capacity);

/* Brings the tip as near to `target` as the bones' lengths allow. The joint points toward the place `pole`
 * or, if that is NULL, keeps bending the way it does. False, with nothing written, for a bone of no length or
 * a number that is not finite. */
bool animspec_solve_two_bone(const animspec_limb* limb, const double target[3], const double pole[3],
                             animspec_limb_solution* solution);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
