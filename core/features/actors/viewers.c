#include "features/actors/viewers.h"

void viewer_free(Avatar *avatar)
{
    if (avatar->viewer)
        free(avatar->viewer->contacts);
    free(avatar->viewer);
}

Viewer *viewer_of(Avatar *avatar)
{
    if (avatar->viewer && avatar->viewer->visit == avatar->visit.number)
        return avatar->viewer;
    viewer_free(avatar);
    avatar->viewer = NEW(Viewer);
    avatar->viewer->visit = avatar->visit.number;
    return avatar->viewer;
}
