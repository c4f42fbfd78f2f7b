#!/usr/bin/env bash
# One shard of self-play, in FOLDER/part-000I.bin.
# Usage: sbatch --array=1-SHARDS datagen.sh FOLDER SHARDS [DATAGEN FLAGS...]
# Then:  tachiai train FOLDER/part-*.bin
#
#SBATCH --job-name=tachiai-datagen
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=${1:?which folder?}
# SLURM_ARRAY_TASK_COUNT would be wrong when only some tasks are submitted again.
shards=${2:?how many shards?}
task=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array}
shift 2

# The zeros make a wildcard list the parts in order.
exec tachiai datagen "$@" --shard "$task/$shards" --threads "$SLURM_CPUS_PER_TASK" \
    --out "$folder/part-$(printf %04d "$task").bin"
