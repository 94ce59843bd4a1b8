"""python -m linreg_pure FILE"""

from linreg_pure.cli import run

if __name__ == "__main__":
    run()
