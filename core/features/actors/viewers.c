#include "features/actors/viewers.h"

void viewer_free(void *viewer)
{
    if (viewer)
        free(((Viewer *)viewer)->contacts);
    free(viewer);
}

Viewer *viewer_of(Host *host, const Avatar *avatar)
{
    Map *viewers = &actors_of(host)->viewers;
    Viewer *viewer = map_get(viewers, avatar->player);
    if (viewer && viewer->visit == avatar->visit.number)
        return viewer;
    viewer_free(viewer);
    viewer = NEW(Viewer);
    viewer->visit = avatar->visit.number;
    map_put(viewers, avatar->player, viewer);
    return viewer;
}
