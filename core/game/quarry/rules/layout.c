#include "game/quarry/rules/layout.h"

enum { COLUMNS = 4, COLUMN_WIDTH = 11 };

Plot layout_gate(void)
{
    return (Plot){22, 43, 4, 1};
}

Plot layout_zone(int64_t zone)
{
    return (Plot){2 + (zone - 1) * COLUMN_WIDTH, 4, COLUMN_WIDTH, 13};
}

Plot layout_base(int64_t base)
{
    return (Plot){3 + (base - 1) % COLUMNS * COLUMN_WIDTH, base <= COLUMNS ? 21 : 32, 9, 7};
}

Plot layout_doormat(int64_t base)
{
    Plot plot = layout_base(base);
    return (Plot){plot.x + 3, plot.y + plot.height - 1, 3, 2};
}

Plot layout_pedestal(int64_t base, int64_t pedestal)
{
    Plot plot = layout_base(base);
    return (Plot){plot.x + 1 + (pedestal - 1) % COLUMNS * 2, plot.y + 1 + (pedestal - 1) / COLUMNS * 2, 1, 1};
}

int64_t layout_zone_of(int64_t rock)
{
    return rock / ROCKS_PER_ZONE + 1;
}

Plot layout_rock(int64_t rock)
{
    static const int8_t SPOTS[ROCKS_PER_ZONE][2] = {{2, 11}, {5, 10}, {8, 11}, {1, 8}, {4, 7}, {8, 8},
                                                    {2, 5},  {6, 4},  {9, 5},  {1, 2}, {4, 1}, {8, 2}};
    Plot zone = layout_zone(layout_zone_of(rock));
    const int8_t *spot = SPOTS[rock % ROCKS_PER_ZONE];
    return (Plot){zone.x + spot[0], zone.y + spot[1], 1, 1};
}

bool plot_has(Plot plot, double x, double y)
{
    return x >= (double)plot.x && x < (double)(plot.x + plot.width) && y >= (double)plot.y &&
           y < (double)(plot.y + plot.height);
}

bool layout_is_open(int64_t x, int64_t y)
{
    double across = (double)x, down = (double)y;
    bool open =
        plot_has((Plot){0, 0, QUARRY_SIZE, QUARRY_SIZE}, across, down) && !plot_has(layout_gate(), across, down);
    for (int64_t zone = 1; zone <= ZONES; zone++)
        open &= !plot_has(layout_zone(zone), across, down);
    for (int64_t base = 1; base <= BASES; base++)
        open &= !plot_has(layout_base(base), across, down) && !plot_has(layout_doormat(base), across, down);
    return open;
}
