# Builds the examples into $(OUT). Only what changed is rebuilt, and a failed gate stops the build.
SINEW_BIN ?= ../build/bin
OUT ?= out
RENDER ?= --width 480
SCENES ?= hello film

.PHONY: all clean
all: $(OUT)/fox.gif $(OUT)/fox.sheet.png
all: $(OUT)/blob.gif $(OUT)/blob.sheet.png
all: $(OUT)/flag.gif $(OUT)/flag.sheet.png
all: $(OUT)/morph.gif $(OUT)/morph.sheet.png
all: $(OUT)/presenter.webm
all: $(SCENES:%=$(OUT)/%.mp4)

# Each example names its rig and its motions here, and the rules below do the rest.
$(OUT)/fox.mesh.json: fox/rig.json
$(OUT)/fox.trace.json: fox/dance.json
$(OUT)/blob.mesh.json: blob/rig.json
$(OUT)/blob.trace.json: blob/bounce.json
$(OUT)/flag.mesh.json: flag/rig.json

# A morph is a rig that plays by itself.
$(OUT)/morph.rig.json: $(addprefix morph/,sun.svg cat.svg owl.svg octopus.svg) | $(OUT)
	$(SINEW_BIN)/path-morph $^ --loop --hold 0.5 --anticipation 0.06 --overshoot 0.08 \
		-o $@ --report $(OUT)/morph.report.json

# The presenter talks. VOICE may name a recording of the line, in place of the synthetic one.
VOICE ?= $(OUT)/presenter.wav

$(OUT)/presenter.wav: presenter/line.txt | $(OUT)
	espeak-ng -v en-us+f3 -s 140 -f $< -w $@

$(OUT)/presenter.talk.json: $(VOICE) presenter/line.txt | $(OUT)
	$(SINEW_BIN)/lipsync $< -d presenter/line.txt --nods 0.6 --brows 0.6 \
		-o $@ --report $(OUT)/presenter.talk.report.json

$(OUT)/presenter.trace.json: presenter/mood.json $(OUT)/presenter.talk.json
	$(SINEW_BIN)/pose-trace stock:face $^ -o $@ --report $(OUT)/presenter.pose.report.json

$(OUT)/presenter.webm: $(OUT)/presenter.trace.json $(OUT)/presenter.motion.ok $(VOICE)
	$(SINEW_BIN)/render-skin $< $(RENDER) --audio $(VOICE) -o $@

include scenes.mk
include web/assets.mk

# A command whose gate fails still writes its output. Make deletes that, so that the next run
# fails too; the *.report.json files stay, to be read.
.DELETE_ON_ERROR:
.SECONDARY:

$(OUT)/%.mesh.json: | $(OUT)
	$(SINEW_BIN)/rig-build $(firstword $^) -o $@ --depfile $(OUT)/$*.d

$(OUT)/%.rig.json: $(OUT)/%.mesh.json
	$(SINEW_BIN)/weights-solve $< -o $@

$(OUT)/%.lint.ok: $(OUT)/%.rig.json
	$(SINEW_BIN)/weights-lint $< -o $(OUT)/$*.lint.report.json
	@touch $@

$(OUT)/%.trace.json: $(OUT)/%.rig.json $(OUT)/%.lint.ok
	$(SINEW_BIN)/pose-trace $(filter-out %.ok,$^) -o $@ --report $(OUT)/$*.pose.report.json

$(OUT)/%.motion.ok: $(OUT)/%.trace.json
	$(SINEW_BIN)/motion-metrics $< -o $(OUT)/$*.motion.report.json
	@touch $@

$(OUT)/%.gif: $(OUT)/%.trace.json $(OUT)/%.motion.ok
	$(SINEW_BIN)/render-skin $< $(RENDER) -o $@

# The sheet does not wait for the motion's gates: it is where their failures are seen.
$(OUT)/%.sheet.png: $(OUT)/%.trace.json
	$(SINEW_BIN)/render-skin $< $(RENDER) --rings --sheet $@

$(OUT):
	mkdir -p $@

clean:
	rm -f $(addprefix $(OUT)/*.,mesh.json rig.json trace.json report.json ok d gif sheet.png talk.json wav webm)
	rm -rf $(OUT)/*.mp4 $(OUT)/film $(OUT)/hello $(OUT)/hero.* $(OUT)/web $(OUT)/web.png

-include $(wildcard $(OUT)/*.d)
