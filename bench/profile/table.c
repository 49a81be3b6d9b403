#include "table.h"

#include <stdarg.h>

void table_markup(const table *self, const char *html) {
    if (self->format == FORMAT_HTML) fputs(html, self->out);
}

void table_begin(const table *self) {
    table_markup(self, "<section><table>\n");
}

void table_end(const table *self, const char *note) {
    table_markup(self, "</table>");
    if (note) {
        table_markup(self, "<p>");
        write_text(self->out, self->format, note);
        table_markup(self, "</p>");
        fputc('\n', self->out);
    }
    table_markup(self, "</section>");
    fputc('\n', self->out);
}

void table_begin_row(const table *self, const char *style) {
    if (self->format == FORMAT_HTML) fprintf(self->out, "<tr class=\"%s\">", style);
}

void table_end_row(const table *self) {
    table_markup(self, "</tr>");
    fputc('\n', self->out);
}

void table_cell(const table *self, int width, const char *format, ...) {
    char text[64], padded[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    snprintf(padded, sizeof padded, "%*s", self->format == FORMAT_HTML ? 0 : width, text);
    table_markup(self, width < 0 ? "<td class=\"left\">" : "<td>");
    write_text(self->out, self->format, padded);
    table_markup(self, "</td>");
}

void table_milliseconds(const table *self, int width, double seconds) {
    table_cell(self, width, "%.*f", seconds < 1 ? 3 : 0, seconds * 1e3);
}

void table_last_cell(const table *self, const char *text) {
    fputs(self->format == FORMAT_HTML ? "<td class=\"name\">" : "  ", self->out);
    write_text(self->out, self->format, text);
    table_markup(self, "</td>");
}
