/* This header includes all of amc::core: the Application, its Managers, Controlees and Controls,
 * and both loops. amc/app.h gives the rules that every call follows. */
#ifndef AMC_CORE_H
#define AMC_CORE_H

#include <amc/action.h>
#include <amc/addon.h>
#include <amc/app.h>
#include <amc/clock.h>
#include <amc/control.h>
#include <amc/controlee.h>
#include <amc/geometry.h>
#include <amc/input.h>
#include <amc/log.h>
#include <amc/machine.h>
#include <amc/mailbox.h>
#include <amc/manager.h>
#include <amc/maths.h>
#include <amc/painter.h>
#include <amc/profile.h>
#include <amc/random.h>
#include <amc/save.h>
#include <amc/snapshot.h>
#include <amc/tick.h>
#include <amc/tiling.h>
#include <amc/tween.h>

#endif
