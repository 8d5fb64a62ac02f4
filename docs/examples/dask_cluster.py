"""Solve sudokus on a Dask cluster. For a real one, give `Client` its scheduler's address."""

from dask.distributed import Client, LocalCluster

from fastpuzzle import sudoku

if __name__ == "__main__":
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        executor = client.get_executor(pure=False)
        threads = sum(client.nthreads().values())
        puzzles = sudoku.read("data/euler.txt")
        print(sudoku.solve_many(puzzles, limit=2, executor=executor, jobs=threads))
