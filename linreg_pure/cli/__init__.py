"""The command line.

arguments   the words after the command, to options
command     doing the job, and printing its result or its error
scoring     the same with --model
"""
