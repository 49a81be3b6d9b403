/* amc-duel: a terminal game on core alone. Both fighters are machines that share four states, and
 * the keyboard arrives through the mailbox, so a duel can be recorded and replayed. */
#include "platform/system.h"

#include <amc/core.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { HIGHEST_NUMBER = 20, LINE_SIZE = 128 };

/* A move or an attack takes this many seconds. */
static const double BEAT = 0.3;

typedef struct fighter {
    const char *name, *approach, *last_words;
    int health;
    /* Decides whether an attack hits, and prints what happened. */
    bool (*strike)(void);
    amc_machine *opponent;
} fighter;

static const amc_state STAND, MOVE, ATTACK, DIE;

static amc_machine *hero;
static int secret, guess;

static amc_mailbox mailbox;

/* This runs on another thread. Each time that the semaphore asks for a line, it posts one to the
 * mailbox. At the end of the input it posts an empty message. */
static void *read_lines(void *unused) {
    for (bool ended = false; !ended;) {
        system_semaphore_wait();
        char line[LINE_SIZE] = "", byte = 0;
        size_t length = 0;
        while (byte != '\n' && system_read_byte(&byte)) {
            if (length < LINE_SIZE - 1) line[length++] = byte;
        }
        ended = length == 0;
        amc_mailbox_post(mailbox, line, ended ? 0 : sizeof line);
    }
    return unused;
}

/* Starts the thread that reads the keyboard. It is never joined, since it may still be waiting for
 * a line when the program ends. */
static void start_reader(void) {
    if (!system_start_thread(read_lines))
        amc_fail("amc-duel: cannot start a thread to read the keyboard");
}

static void ask_for_a_guess(void) {
    const fighter *you = hero->user, *monster = you->opponent->user;
    printf("\n[you %d, monster %d] Your guess, 1 to %d: ", you->health, monster->health,
           HIGHEST_NUMBER);
    system_semaphore_post();
}

static void take_line(void *user, const void *bytes, size_t size) {
    (void)user;
    if (size != LINE_SIZE) {
        puts("\nYou slip away.");
        amc_stop();
        return;
    }
    char *rest, extra;
    long number = strtol(bytes, &rest, 10);
    if (number < 1 || number > HIGHEST_NUMBER || sscanf(rest, " %c", &extra) == 1) {
        printf("That is not a whole number from 1 to %d.\n", HIGHEST_NUMBER);
        ask_for_a_guess();
        return;
    }
    guess = (int)number;
    amc_machine_change(hero, &MOVE);
}

static bool hero_strikes(void) {
    if (guess != secret) {
        printf("%d misses: the number is %s.\n", guess, secret > guess ? "higher" : "lower");
        return false;
    }
    printf("%d it is! Your blade bites.\n", guess);
    secret = amc_random_int(1, HIGHEST_NUMBER);
    return true;
}

static bool monster_strikes(void) {
    bool hits = amc_random_int(0, 1);
    puts(hits ? "its claws rake you." : "you duck in time.");
    return hits;
}

static void begin_move(amc_machine *machine) {
    const fighter *self = machine->user;
    printf("%s... ", self->approach);
}

static void move(amc_machine *machine, double dt) {
    (void)dt;
    if (machine->seconds >= BEAT) amc_machine_change(machine, &ATTACK);
}

static void begin_attack(amc_machine *machine) {
    const fighter *self = machine->user;
    fighter *other = self->opponent->user;
    if (self->strike()) other->health--;
}

/* Waits until the attack is over, and then passes the turn to the opponent. */
static void attack(amc_machine *machine, double dt) {
    (void)dt;
    if (machine->seconds < BEAT) return;
    const fighter *self = machine->user;
    amc_machine_change(machine, &STAND);
    if (self->opponent->state == &DIE) return;
    if (machine == hero) {
        amc_machine_change(self->opponent, &MOVE);
    } else {
        ask_for_a_guess();
    }
}

static void die(amc_machine *machine) {
    const fighter *self = machine->user;
    printf("\n%s\n", self->last_words);
    amc_stop();
}

static const amc_state STAND = {.name = "stand"};
static const amc_state MOVE = {.name = "move", .enter = begin_move, .update = move};
static const amc_state ATTACK = {.name = "attack", .enter = begin_attack, .update = attack};
static const amc_state DIE = {.name = "die", .enter = die};

static const amc_state *dies_without_health(const amc_machine *machine) {
    const fighter *self = machine->user;
    return self->health <= 0 ? &DIE : NULL;
}

static amc_machine *add_fighter(amc_manager arena, fighter *self) {
    amc_controlee controlee = amc_controlee_add(
        arena, &(amc_controlee_desc){.name = self->name, .data = AMC_BORROW(self)});
    amc_machine_add(controlee, &(amc_machine_desc){.state = &STAND, .rule = dies_without_health});
    return amc_machine_of(controlee);
}

static void initialize(void *user) {
    (void)user;
    static fighter you = {"hero", "You charge", "You fall. The monster wins.", 8, hero_strikes};
    static fighter monster = {"monster", "It lunges", "The monster falls. You win!", 3,
                              monster_strikes};
    amc_manager arena = amc_manager_add(&(amc_manager_desc){.id = "Arena"});
    monster.opponent = hero = add_fighter(arena, &you);
    you.opponent = add_fighter(arena, &monster);
    secret = amc_random_int(1, HIGHEST_NUMBER);

    mailbox = amc_app_mailbox();
    if (!amc_app_settings().replay) start_reader();
    puts("A monster bars the way, thinking of a number. Guess it to land a blow;\n"
         "after each one it thinks of another.");
    ask_for_a_guess();
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IONBF, 0);
    return amc_run(
        &(amc_app_desc){.summary = "Guess the number to hit the monster.",
                        .initialize = initialize,
                        .mail = take_line,
                        .settings = {.clock = AMC_CLOCK_REAL, .seed = (uint64_t)time(NULL)},
                        .argc = argc,
                        .argv = argv});
}
