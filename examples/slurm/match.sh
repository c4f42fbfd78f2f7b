#!/usr/bin/env bash
# One shard of a match or a tournament, in FOLDER/shard-I.
# Usage: sbatch --array=1-SHARDS match.sh FOLDER SHARDS [MATCH FLAGS...]
# Then:  tachiai match --merge FOLDER/shard-* --out FOLDER/merged
#
#SBATCH --job-name=tachiai-match
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=${1:?which folder?}
# SLURM_ARRAY_TASK_COUNT would be wrong when only some tasks are submitted again.
shards=${2:?how many shards?}
task=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array}
shift 2

# Set CPUS_PER_GAME for engines that ponder or have several threads.
games=$((SLURM_CPUS_PER_TASK / ${CPUS_PER_GAME:-1}))
((games > 0)) || { echo "--cpus-per-task is less than CPUS_PER_GAME" >&2; exit 2; }
exec tachiai match "$@" --shard "$task/$shards" --out "$folder/shard-$task" --concurrency "$games"
