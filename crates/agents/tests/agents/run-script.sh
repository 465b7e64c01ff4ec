#!/bin/sh
. "$SCRIPT"
