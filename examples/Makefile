# Builds the examples into $(OUT), with the rules of sinew.mk.
SINEW_BIN ?= $(wildcard ../build/bin)
SINEW_DATA ?= $(firstword $(wildcard ../data /usr/local/share/sinew /usr/share/sinew))
RENDER_SKIN ?= --width 480
SCENES ?= hello film

include $(SINEW_DATA)/sinew.mk

.PHONY: all clean
all: $(OUT)/fox.gif $(OUT)/fox.sheet.png
all: $(OUT)/blob.gif $(OUT)/blob.sheet.png
all: $(OUT)/flag.gif $(OUT)/flag.sheet.png
all: $(OUT)/morph.gif $(OUT)/morph.sheet.png
all: $(OUT)/presenter.webm
all: $(SCENES:%=$(OUT)/%.mp4)

# Each example names its rig and its motions, and the rules do the rest.
$(OUT)/fox.trace.json: $(OUT)/fox.rig.json fox/dance.json
$(OUT)/blob.trace.json: $(OUT)/blob.rig.json blob/bounce.json
$(OUT)/flag.trace.json: $(OUT)/flag.rig.json
$(OUT)/morph.trace.json: $(OUT)/morph.rig.json

# A morph is a rig that plays by itself.
$(OUT)/morph.rig.json: $(addprefix morph/,sun.svg cat.svg owl.svg octopus.svg) | $(OUT)
	$(call sinew,path-morph) $^ --loop --hold 0.5 --anticipation 0.06 --overshoot 0.08 \
		-o $@ --report $(OUT)/morph.report.json

# The presenter talks. VOICE may name a recording of the line, in place of the synthetic one.
VOICE ?= $(OUT)/presenter.wav

$(OUT)/presenter.wav: presenter/line.txt | $(OUT)
	espeak-ng -v en-us+f3 -s 140 -f $< -w $@

$(OUT)/presenter.talk.json: $(VOICE) presenter/line.txt | $(OUT)
	$(call sinew,lipsync) $< -d presenter/line.txt --nods 0.6 --brows 0.6 \
		-o $@ --report $(OUT)/presenter.talk.report.json

$(OUT)/presenter.trace.json: RIG = stock:face
$(OUT)/presenter.trace.json: presenter/mood.json $(OUT)/presenter.talk.json
$(OUT)/presenter.webm: $(VOICE)

include scenes.mk
include web/assets.mk

$(OUT):
	mkdir -p $@

clean:
	rm -f $(addprefix $(OUT)/*.,mesh.json rig.json trace.json report.json ok d gif sheet.png talk.json wav webm)
	rm -rf $(OUT)/*.mp4 $(OUT)/film $(OUT)/hello $(OUT)/hero.* $(OUT)/web $(OUT)/web.png
