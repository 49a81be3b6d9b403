#include "platform/cores.h"

#include <stddef.h>

void amc_cores_divide(amc_core_claim *claims, int count) {
    for (int i = 0; i < count; i++) claims[i].share = 0;
    for (int core = 0; core < AMC_MAX_CORES; core++) {
        amc_core_claim *poorest = NULL;
        for (amc_core_claim *claim = claims; claim < claims + count; claim++)
            if (claim->allowed.has[core] && (!poorest || claim->share < poorest->share))
                poorest = claim;
        if (poorest) poorest->share++;
    }
    for (int i = 0; i < count; i++)
        if (claims[i].share == 0) claims[i].share = 1;
}

int amc_cores_available(void) {
    amc_core_claim claim;
    amc_host_cores(&claim.allowed);
    amc_cores_divide(&claim, 1);
    return claim.share;
}
