"""python -m linreg_pure FILE"""

from linreg_pure.cli.command import run

if __name__ == "__main__":
    run()
