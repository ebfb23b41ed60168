#include "features/world/grid.h"

/* How far short of an obstacle a point is stopped, so that rounding never puts it inside. */
static const double GAP = 0.01;

enum { NEARBY_TILES = 12 };

/* Visits each tile that a line passes through, in order (Amanatides and Woo). Places along the line are fractions. */
typedef struct Ray {
    int x, y, step_x, step_y;
    double next_x, next_y; /* where it next crosses into another column, and another row */
    double each_x, each_y;
    double entered; /* where it came into this tile */
    bool by_corner; /* it came in exactly between two others */
} Ray;

static double first_crossing(double from, double length)
{
    return length == 0 ? INFINITY : (floor(from) + (length > 0) - from) / length;
}

static Ray ray_new(Point from, Point to)
{
    double across = to.x - from.x, down = to.y - from.y;
    return (Ray){.x = (int)floor(from.x),
                 .y = (int)floor(from.y),
                 .step_x = across > 0 ? 1 : -1,
                 .step_y = down > 0 ? 1 : -1,
                 .next_x = first_crossing(from.x, across),
                 .next_y = first_crossing(from.y, down),
                 .each_x = across == 0 ? INFINITY : 1 / fabs(across),
                 .each_y = down == 0 ? INFINITY : 1 / fabs(down)};
}

/* A line that ends exactly on an edge ends in the tile with the higher number, as a point there does. */
static bool crosses(double next, int step)
{
    return next < 1 || (next == 1 && step > 0);
}

static bool ray_next(Ray *ray)
{
    bool in_x = crosses(ray->next_x, ray->step_x), in_y = crosses(ray->next_y, ray->step_y);
    if (!in_x && !in_y)
        return false;
    ray->by_corner = in_x && in_y && fabs(ray->next_x - ray->next_y) < 1e-9;
    in_x = in_x && (!in_y || ray->next_x < ray->next_y);
    ray->entered = in_x ? ray->next_x : ray->next_y;
    if (in_x || ray->by_corner) {
        ray->x += ray->step_x;
        ray->next_x += ray->each_x;
    }
    if (!in_x || ray->by_corner) {
        ray->y += ray->step_y;
        ray->next_y += ray->each_y;
    }
    return true;
}

static bool is_squeezed(const Grid *grid, const Ray *ray, Obstacle what)
{
    return ray->by_corner && grid_blocks(grid, ray->x - ray->step_x, ray->y, what) &&
           grid_blocks(grid, ray->x, ray->y - ray->step_y, what);
}

Point grid_advance(const Grid *grid, Point from, Point to, Obstacle what)
{
    Ray ray = ray_new(from, to);
    bool inside = what == BLOCKS_WALKING && grid_blocks(grid, ray.x, ray.y, what);
    while (ray_next(&ray)) {
        bool blocked = grid_blocks(grid, ray.x, ray.y, what) || (!inside && is_squeezed(grid, &ray, what));
        if (blocked && (!inside || !grid_has_tile(grid, ray.x, ray.y)))
            return point_between(from, to, fmax(ray.entered - GAP / point_distance(from, to), 0));
        inside = blocked;
    }
    return to;
}

bool grid_sees(const Grid *grid, Point from, Point to)
{
    for (Ray ray = ray_new(from, to); ray_next(&ray);) {
        bool last = ray.x == (int)floor(to.x) && ray.y == (int)floor(to.y);
        if (is_squeezed(grid, &ray, BLOCKS_SIGHT) || (!last && grid_blocks(grid, ray.x, ray.y, BLOCKS_SIGHT)))
            return false;
    }
    return true;
}

static bool is_clear(const Grid *grid, Point from, Point to)
{
    for (Ray ray = ray_new(from, to); ray_next(&ray);)
        if (grid_blocks(grid, ray.x, ray.y, BLOCKS_WALKING) || is_squeezed(grid, &ray, BLOCKS_WALKING))
            return false;
    return true;
}

/* A tile is wider than the body, so whatever is in its way meets the line of one side or the other. */
bool grid_is_walkable(const Grid *grid, Point from, Point to, double radius)
{
    double length = point_distance(from, to);
    if (length == 0 || !grid_is_open(grid, to))
        return length == 0;
    Point side = {(from.y - to.y) * radius / length, (to.x - from.x) * radius / length};
    return is_clear(grid, (Point){from.x + side.x, from.y + side.y}, (Point){to.x + side.x, to.y + side.y}) &&
           is_clear(grid, (Point){from.x - side.x, from.y - side.y}, (Point){to.x - side.x, to.y - side.y}) &&
           is_clear(grid, from, to);
}

static Point nearest_open(const Grid *grid, Point at, int rings)
{
    if (grid_is_open(grid, at))
        return at;
    at = (Point){fmin(fmax(at.x, 0.5), grid->width - 0.5), fmin(fmax(at.y, 0.5), grid->height - 0.5)};
    Point best = at;
    double least = INFINITY;
    for (int ring = 0; ring < rings && ring - 0.5 < least; ring++) {
        for (int down = -ring; down <= ring; down++) {
            for (int across = -ring; across <= ring; across += abs(down) == ring ? 1 : 2 * ring) {
                Point centre = tile_centre((int)at.x + across, (int)at.y + down);
                if (!grid_is_open(grid, centre) || point_distance(at, centre) >= least)
                    continue;
                best = centre;
                least = point_distance(at, centre);
            }
        }
    }
    return best;
}

Point grid_nearest_open(const Grid *grid, Point at)
{
    return nearest_open(grid, at, MAX(grid->width, grid->height));
}

Point grid_open_nearby(const Grid *grid, Point at)
{
    return nearest_open(grid, at, NEARBY_TILES + 1);
}
