/* Prints what the generated header holds, for templates.rs to compare with the atlas. */
#include <stdio.h>

#include "atlas.h"
#include "atlas.h"

int main(void) {
    const atlas_nine_slice *panel = &atlas_nine_slices[0];
    const atlas_box *box = &atlas_boxes[0];
    const atlas_cue *cue = &atlas_cues[0];
    for (int i = 0; i < ATLAS_NUM_FRAMES; i++) {
        const atlas_frame *f = &atlas_frames[i];
        const atlas_page *page = &atlas_pages[f->page];
        printf("%s %s %dx%d %d,%d %dx%d %d,%d %dx%d %g,%g %d\n", atlas_frame_names[i], page->file,
               page->width, page->height, f->x, f->y, f->width, f->height, f->offset_x, f->offset_y,
               f->source_width, f->source_height, f->pivot_x, f->pivot_y, f->turn);
    }
    puts(atlas_frame_names[ATLAS_FRAME_UI_OK]);
    printf("%s %d %d %d %d %d\n", atlas_frame_names[panel->frame], panel->borders.left,
           panel->borders.top, panel->borders.right, panel->borders.bottom, panel->padding.left);
    printf("%s %s %d %d\n", atlas_frame_names[box->frame], box->name, box->x, box->height);
    printf("%s %u %s %zu\n", atlas_animation_names[cue->animation], cue->step, cue->name, ATLAS_NUM_CUES);
    for (int i = 0; i < ATLAS_NUM_ANIMATIONS; i++) {
        for (uint32_t moment = 5; moment < 2000; moment += 20) {
            uint32_t frame = atlas_frame_at(&atlas_animations[i], moment);
            printf("%s %s\n", atlas_animation_names[i], atlas_frame_names[frame]);
        }
    }
    return 0;
}
