/* Scenes that between them use every joint, shape and kind of change. They use only amc's calls and
 * maths, and Chipmunk's plain getters and setters. Each is built in an open rig. */
#ifndef AMC_TESTS_SUBSTEPS_SCENES_H
#define AMC_TESTS_SUBSTEPS_SCENES_H

void build_joints(void);
void build_shapes(void);
void build_terrain(void);
void build_grid(void);
void build_bullets(void);
void build_ragdolls(void);
void build_edits(void);
void build_movers(void);

#endif
