/* reach TEXT: compiles a spec, samples the middle of its clip, and then lifts its left foot onto a step by
 * IK. */
#include <animspec/api/animspec.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_diagnostic(const animspec_diagnostic* item) {
    fprintf(stderr, "%s:%d:%d: %s: %s\n", item->file, item->line, item->column, item->code, item->message);
    if (item->help[0] != '\0') fprintf(stderr, "  %s\n", item->help);
}

static void print_point(const char* name, const double point[3]) {
    printf("%s %.4f %.4f %.4f\n", name, point[0], point[1], point[2]);
}

static bool find_joint(const animspec_clip* clip, const animspec_bone_pose* pose, const char* name,
                       double point[3]) {
    const int bone = animspec_clip_find_bone(clip, name);
    if (bone < 0) {
        fprintf(stderr, "the rig has no bone %s\n", name);
        return false;
    }
    memcpy(point, pose[bone].world_position, sizeof pose[bone].world_position);
    return true;
}

static bool step_up(const animspec_limb* leg) {
    const double step[3] = {leg->tip[0], leg->tip[1] + 0.3, leg->tip[2] + 0.2};
    const double ahead[3] = {leg->root[0], leg->root[1], leg->root[2] + 1};
    animspec_limb_solution solved;
    if (!animspec_solve_two_bone(leg, step, ahead, &solved)) return false;
    print_point("hip", leg->root);
    print_point("knee", leg->joint);
    print_point("ankle", leg->tip);
    print_point("lifted_knee", solved.limb.joint);
    print_point("lifted_ankle", solved.limb.tip);
    return true;
}

static bool play(const animspec_compilation* compilation) {
    animspec_clip* clip = animspec_clip_new(compilation, NULL, NULL, 0);
    if (animspec_clip_diagnostic(clip, 0) != NULL) print_diagnostic(animspec_clip_diagnostic(clip, 0));
    const size_t count = animspec_clip_bone_count(clip);
    animspec_bone_pose* pose = calloc(count, sizeof *pose);
    animspec_limb leg;
    const bool played = animspec_clip_sample(clip, animspec_clip_duration(clip) / 2, pose, count) &&
                        find_joint(clip, pose, "UpperLegL", leg.root) &&
                        find_joint(clip, pose, "LowerLegL", leg.joint) &&
                        find_joint(clip, pose, "FootL", leg.tip) && step_up(&leg);
    free(pose);
    animspec_clip_free(clip);
    return played;
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: reach 'TEXT OF A SPEC'\n");
        return 2;
    }
    animspec_compilation* compilation = animspec_compile(argv[1], strlen(argv[1]), NULL);
    for (size_t i = 0; animspec_compilation_diagnostic(compilation, i) != NULL; ++i)
        print_diagnostic(animspec_compilation_diagnostic(compilation, i));
    const bool played = animspec_compilation_ok(compilation) && play(compilation);
    animspec_compilation_free(compilation);
    return played ? 0 : 1;
}
