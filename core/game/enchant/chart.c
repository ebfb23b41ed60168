#include "game/enchant/chart.h"

#include <math.h>

enum { WIDTH = 760, HEIGHT = 440, LEFT = 70, RIGHT = 700, TOP = 70, BOTTOM = 390, MOST_LABELS = 25, MOST_RULES = 8 };

typedef struct Plot {
    Buffer svg;
    const ChartPoint *points;
    size_t count;
    int decades;
} Plot;

static double column_width(const Plot *plot)
{
    return (double)(RIGHT - LEFT) / (double)plot->count;
}

static double across(const Plot *plot, size_t index)
{
    return LEFT + ((double)index + 0.5) * column_width(plot);
}

static double down(double share)
{
    return BOTTOM - share * (BOTTOM - TOP);
}

static void write_text(Plot *plot, double x, double y, const char *attributes, const char *text)
{
    buffer_format(&plot->svg, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    for (; *text; text++)
        buffer_format(&plot->svg, strchr("&<>", *text) ? "&#%d;" : "%c", *text);
    buffer_format(&plot->svg, "</text>\n");
}

static void draw_axes(Plot *plot)
{
    Arena *arena = plot->svg.arena;
    for (int decade = 0; decade <= plot->decades; decade += (plot->decades + MOST_RULES - 1) / MOST_RULES) {
        double y = down((double)decade / plot->decades);
        buffer_format(&plot->svg, "<path d=\"M%d %.1fH%d\" stroke=\"#d5d5d5\"/>\n", LEFT, y, RIGHT);
        write_text(plot, LEFT - 8, y + 4, "text-anchor=\"end\"",
                   decade < 6 ? arena_format(arena, "%.0f", pow(10, decade)) : arena_format(arena, "1e%d", decade));
    }
    for (int percent = 0; percent <= 100; percent += 25)
        write_text(plot, RIGHT + 8, down(percent / 100.0) + 4, "fill=\"#6b7f93\"",
                   arena_format(arena, "%d%%", percent));
    for (size_t i = 0; i < plot->count; i += (plot->count + MOST_LABELS - 1) / MOST_LABELS)
        write_text(plot, across(plot, i), BOTTOM + 18, "text-anchor=\"middle\" font-size=\"11\"",
                   arena_format(arena, "+%d", plot->points[i].level));
    write_text(plot, (LEFT + RIGHT) / 2.0, BOTTOM + 40, "text-anchor=\"middle\"", "Level");
    write_text(plot, -(TOP + BOTTOM) / 2.0, 18, "text-anchor=\"middle\" transform=\"rotate(-90)\"",
               "Scrolls to get there");
}

static void draw_key(Plot *plot, int place, const char *color, const char *label)
{
    int x = LEFT + place * 150;
    buffer_format(&plot->svg, "<rect x=\"%d\" y=\"43\" width=\"12\" height=\"12\" fill=\"%s\"/>\n", x, color);
    write_text(plot, x + 18, 53, "", label);
}

static void draw_chances(Plot *plot)
{
    static const char COLOR[] = "#dde7f1";
    draw_key(plot, 3, COLOR, "Chance of the attempt");
    for (size_t i = 0; i < plot->count; i++) {
        double top = down(MAX(plot->points[i].chance, 0) / 100), width = column_width(plot) * 0.8;
        buffer_format(&plot->svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n",
                      across(plot, i) - width / 2, top, width, BOTTOM - top, COLOR);
    }
}

static void draw_line(Plot *plot, int place, const char *color, const char *label)
{
    Buffer path = {plot->svg.arena};
    draw_key(plot, place, color, label);
    for (size_t i = 0; i < plot->count; i++) {
        const ChartPoint *point = &plot->points[i];
        double scrolls = (double[]){point->mean, point->median, point->unlucky}[place];
        double x = across(plot, i), y = down(log10(scrolls) / plot->decades);
        buffer_format(&path, "%s%.1f %.1f", i ? "L" : "M", x, y);
        buffer_format(&plot->svg,
                      "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"><title>+%d: %.6g</title></circle>\n", x, y,
                      color, point->level, scrolls);
    }
    buffer_format(&plot->svg, "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n", buffer_text(&path),
                  color);
}

const char *chart_svg(Arena *arena, const char *title, const ChartPoint *points, size_t count)
{
    Plot plot = {{arena}, points, count, 1};
    for (size_t i = 0; i < count; i++)
        plot.decades = MAX(plot.decades, (int)ceil(log10(MAX(points[i].mean, points[i].unlucky))));
    buffer_format(&plot.svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
                  "font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                  WIDTH, HEIGHT, WIDTH, HEIGHT);
    write_text(&plot, LEFT, 26, "font-size=\"16\" font-weight=\"bold\"", title);
    draw_chances(&plot);
    draw_axes(&plot);
    draw_line(&plot, 2, "#d9482b", "Unlucky (90th)");
    draw_line(&plot, 1, "#2f9650", "Median");
    draw_line(&plot, 0, "#2468c0", "Expected");
    buffer_format(&plot.svg, "</svg>\n");
    return buffer_text(&plot.svg);
}
