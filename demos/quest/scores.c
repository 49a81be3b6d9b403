/* The high scores are one save, with the best first. */
#include "quest.h"

/* A player can edit a save, so this takes one only if it makes sense. It returns false if the disk
 * failed, since a good table may then be there. */
bool read_scores(score *best) {
    amc_save save = amc_save_read("scores");
    const score *rows = save.bytes;
    bool valid = save.size == HIGH_SCORES * sizeof *rows;
    for (int i = 0; valid && i < HIGH_SCORES; i++)
        valid = rows[i].points >= (i + 1 < HIGH_SCORES ? rows[i + 1].points : 0) &&
                memchr(rows[i].name, 0, sizeof rows[i].name);
    if (valid)
        memcpy(best, rows, save.size);
    else if (rows)
        amc_log(AMC_LOG_WARNING, "the saved high scores are damaged, and are ignored");
    return !save.failed;
}

void add_score(score *best, score player) {
    int place = HIGH_SCORES - 1;
    if (!read_scores(best) || player.points <= best[place].points) return;
    for (; place > 0 && player.points > best[place - 1].points; place--)
        best[place] = best[place - 1];
    best[place] = player;
    amc_save_write("scores", best, HIGH_SCORES * sizeof *best);
}
